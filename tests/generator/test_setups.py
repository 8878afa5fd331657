import pytest

from roguesweeper.engine.clues import Display, Mark
from roguesweeper.engine.grid import ORTHOGONAL, Grid
from roguesweeper.engine.random import Rng
from roguesweeper.generator.recipe import (
    Blur,
    Boost,
    Cover,
    Pattern,
    Placement,
    Recipe,
    Reshape,
    Shape,
    Special,
    Totals,
)
from roguesweeper.generator.setups import covered, setup_for
from tests.kinds import KEG

GRID = Grid.rectangle(10, 10)


def setup_with(keep_percent=100, **terms):
    return setup_for(Recipe(10, 10, Shape.RECTANGLE, 20, **terms), GRID, keep_percent, Rng(1))


def counts(setup):
    return [stock.count for stock in setup.stocks]


def test_special_mines_are_part_of_the_percentage():
    assert counts(setup_with(specials=(Special(KEG, 6),))) == [14, 6]


def test_thinning_takes_from_every_kind():
    assert counts(setup_with(50, specials=(Special(KEG, 6),))) == [7, 3]


def test_mines_that_would_crowd_their_zone_stay_plain():
    setup = setup_with(specials=(Special(KEG, 20, Placement.COAST),))
    assert counts(setup) == [2, 18]
    assert setup.stocks[1].zone == GRID.coast


@pytest.mark.parametrize(
    ("pattern", "cells"),
    [
        (Pattern.SCATTER, 50),
        (Pattern.PATCHES, 50),
        (Pattern.ROWS, 50),
        (Pattern.COLUMNS, 50),
        (Pattern.COAST, 18),
        (Pattern.INLAND, 32),
    ],
)
def test_a_cover_takes_its_share_of_what_the_pattern_offers(pattern, cells):
    assert covered(Cover(pattern, 50), GRID, Rng(1)).bit_count() == cells


def test_the_parts_of_a_rule_combine_and_no_cell_gets_two_marks():
    half = Cover(Pattern.SCATTER, 50)
    blurs = (Blur(Mark(Display.RANGE), half), Blur(Mark(Display.PARITY), half))
    setup = setup_with(rule=(*blurs, Boost(3, half), Totals(2, 1), Reshape(ORTHOGONAL)))
    assert not setup.marks[0][1] & setup.marks[1][1]
    assert (setup.boost, setup.boosted.bit_count()) == (3, 50)
    assert [line.bit_count() for line in setup.tallied] == [10, 10, 10]
    assert setup.stocks[0].kind.area == ORTHOGONAL
