from contextlib import suppress
from dataclasses import replace

import pytest

from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.grid import Grid
from roguesweeper.engine.kinds import PLAIN
from roguesweeper.engine.random import Rng
from roguesweeper.engine.setup import Setup, Stock
from roguesweeper.engine.view import Tally, View
from roguesweeper.solver.constraints import constraints_of
from roguesweeper.solver.deduction import deduce
from roguesweeper.solver.demands import read, read_count
from roguesweeper.solver.knowledge import Contradiction, Knowledge
from roguesweeper.solver.steps import Pattern
from tests.kinds import KEG, SEAHORSE, SIREN, URCHIN


def orientations(text):
    rows = text.split()
    for _ in range(4):
        rows = ["".join(column) for column in zip(*reversed(rows), strict=True)]
        yield "\n".join(rows)
        yield "\n".join(reversed(rows))


def patterns(view, tier=3):
    return [step.pattern for step in deduce(view, tier).steps]


def test_one_two_one_proves_the_middle_safe():
    view = View.parse("???\n121", mines=2)
    assert deduce(view, tier=2).safe == {(0, 1)}
    assert deduce(view, tier=2).mines == {(0, 0), (0, 2)}
    assert deduce(view, tier=1).steps == ()


@pytest.mark.parametrize(
    ("text", "mines", "pattern", "clues"),
    [
        ("???? 11~~", 2, Pattern.ONE_ONE, 2),
        ("???? ~12~", 2, Pattern.ONE_TWO, 2),
        ("????? ~121~", 2, Pattern.ONE_TWO_ONE, 3),
        ("?????? ~1221~", 2, Pattern.ONE_TWO_TWO_ONE, 4),
        ("????? *222*", 4, Pattern.ONE_TWO_ONE, 3),
    ],
)
def test_a_pattern_has_its_name_in_every_orientation(text, mines, pattern, clues):
    for turned in orientations(text):
        first = deduce(View.parse(turned, mines), tier=2).steps[0]
        assert (first.pattern, first.tier, len(first.clues)) == (pattern, 2, clues)


def test_single_clues_come_before_pairs():
    view = View.parse("?~???~?\n1~121~~", mines=3)
    assert patterns(view) == [Pattern.ALL_MINES, Pattern.ONE_TWO_ONE, Pattern.MINE_COUNT]


def test_a_clue_with_all_its_mines_frees_its_other_neighbours():
    (step,) = deduce(View.parse("*?\n1?", mines=1), tier=1).steps
    assert (step.pattern, step.clues, step.safe) == (Pattern.ALL_FOUND, ((1, 0),), {(0, 1), (1, 1)})


def test_flags_are_never_trusted():
    assert deduce(View.parse("F?\n1?", mines=1)).safe == set()
    assert deduce(View.parse("?F?\n121", mines=2)).safe == {(0, 1)}


def test_the_mine_count_belongs_to_tier_three():
    view = View.parse("1???\n????", mines=1)
    assert deduce(view, tier=2).safe == set()
    assert deduce(view, tier=3).safe == {(0, 2), (0, 3), (1, 2), (1, 3)}
    assert patterns(view) == [Pattern.MINE_COUNT]


def test_three_clues_prove_what_no_two_can():
    view = View.parse("~1~~~\n~??~?\n?2~~?\n~??~?\n~1~~?", mines=4)
    assert deduce(view, tier=2).safe == set()
    (step,) = deduce(view).steps
    assert (step.tier, len(step.clues), step.safe) == (3, 3, {(2, 0)})


def test_a_one_rules_out_a_keg_but_a_two_does_not():
    counts = {PLAIN: 1, KEG: 1}
    assert deduce(View.parse("?2?~?", counts), tier=1).mines == set()
    assert deduce(View.parse("?3?~?", counts), tier=1).mines == {(0, 0), (0, 2)}


def test_a_zero_that_is_not_blank_means_mines_that_cancel():
    counts = {PLAIN: 1, SIREN: 1}
    assert deduce(View.parse("?0?~??", counts), tier=1).mines == {(0, 0), (0, 2)}
    assert deduce(View.parse("?.?~??", counts), tier=1).safe == {(0, 0), (0, 2)}


def test_an_urchin_may_hide_on_the_diagonal_of_a_filled_clue():
    assert deduce(View.parse("*?\n1?", {PLAIN: 1, URCHIN: 1}), tier=1).safe == {(1, 1)}


def test_a_seahorse_is_found_a_knights_move_away():
    assert deduce(View.parse("1~~?\n~~??", {PLAIN: 1, SEAHORSE: 1}), tier=1).mines == {(1, 2)}


@pytest.mark.parametrize(
    ("clue", "safe", "mines"),
    [("0..1", 1, 0), ("odd", 1, 0), ("even", 0, 1), ("3±1", 0, 1), ("1..2", 0, 0)],
)
def test_a_blurred_clue_proves_what_all_its_sums_agree_on(clue, safe, mines):
    found = deduce(View.parse(f"* {clue} ? ~ ?", mines=2), tier=1)
    assert (len(found.safe), len(found.mines)) == (safe, mines)


def test_a_mine_on_a_boosted_cell_counts_double():
    view = View.parse("?1?", mines=1)
    view = replace(view, setup=replace(view.setup, boosted=view.grid.bit((0, 0))))
    assert deduce(view, tier=1).safe == {(0, 0)}


def test_a_tally_counts_as_a_clue():
    view = View.parse("????\n1~~~\n~~~?", mines=2)
    view = replace(view, tallies=(Tally(view.grid.row(0), 1),))
    (step,) = deduce(view, tier=2).steps
    assert (step.pattern, step.safe) == (Pattern.TALLY, {(0, 2), (0, 3)})
    assert step.evidence == view.grid.row(0) | view.grid.bit((1, 0))


def test_a_cell_marked_safe_is_safe_and_helps_its_neighbours():
    found = deduce(View.parse("_1?", mines=1), tier=1)
    assert (found.safe, found.mines) == ({(0, 0)}, {(0, 2)})


@pytest.mark.parametrize("tier", [1, 2, 3])
@pytest.mark.parametrize(
    ("text", "mines", "cause"),
    [
        ("?3?", 2, "the clue at B1"),
        ("?0\n1~", 1, "the clue at"),
        ("??\n12", 2, "the clue at"),
        ("?1?", 2, "the mine count"),
        ("?1?~?1?~?1?~?1?~?1?~?1?", 5, "the mine count"),
    ],
)
def test_an_impossible_position_says_so(text, mines, cause, tier):
    with pytest.raises(BadInput, match=f"impossible.*{cause}"):
        deduce(View.parse(text, mines), tier)


def test_there_are_only_three_tiers():
    with pytest.raises(BadInput, match="from 1 to 3"):
        deduce(View.parse("?1", mines=1), tier=4)


@pytest.mark.parametrize("seed", range(10))
def test_the_short_way_to_read_a_count_proves_what_the_long_way_does(seed):
    rng, grid = Rng.of("counts", seed), Grid.rectangle(3, 3)
    setup = Setup(grid, (Stock(PLAIN, 2, grid.land), Stock(KEG, 1, grid.land)))

    def outcome(reading, *given):
        with suppress(Contradiction):
            return reading(*given)

    for _ in range(40):
        knowledge = Knowledge.before_digging(setup)
        for cell in grid.cells(grid.land):
            knowledge.restrict(grid.bit(cell), rng.choice((1, 1, 1, 2, 3, 4, 5, 6, 7)))
        for count in constraints_of(setup).counts:
            expected = outcome(lambda *given: read(*given)[0], count, knowledge)
            assert outcome(read_count, count, knowledge) == expected
