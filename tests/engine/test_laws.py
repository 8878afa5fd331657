from functools import reduce
from operator import and_, or_

import pytest

from roguesweeper.engine.connection import Connected
from roguesweeper.engine.grid import Grid, indices
from roguesweeper.engine.kinds import PLAIN
from roguesweeper.engine.laws import Neighbours, Shapes
from roguesweeper.engine.layout import Layout
from roguesweeper.engine.random import Rng
from roguesweeper.engine.setup import Setup, Stock
from tests.rules import LAWS, is_lawful
from tests.solver.invented import invented_area, ruled_board, some_of

COUNTING = [law for (law,), _ in LAWS.values() if not isinstance(law, Connected)]


@pytest.mark.parametrize("name", LAWS)
def test_a_law_is_broken_exactly_when_its_definition_says(name):
    verdicts = set()
    for seed in range(60):
        rng = Rng.of(name, seed)
        layout = ruled_board(name, rng).layout
        mines = layout.mines ^ some_of(rng, layout.grid.land, 8)
        (law,) = layout.setup.laws
        is_obeyed = not Layout(layout.setup, (mines,)).breaches(law)
        assert is_obeyed == is_lawful(layout.setup, mines)
        verdicts.add(is_obeyed)
    assert verdicts == {True, False}


def invented_law(rng):
    least, most = sorted([rng.below(4), rng.below(4)])
    if rng.chance(50):
        shape = rng.sample([divmod(place, 4) for place in range(16)], 5)
        return Shapes("law", (tuple(shape),), least, most)
    return Neighbours("law", invented_area(rng), least, most)


def test_an_enforcer_says_just_what_the_clauses_say_one_by_one():
    for seed in range(300):
        rng, frame = Rng.of("clauses", seed), Grid.rectangle(7, 6)
        grid = Grid(7, 6, frame.land & ~some_of(rng, frame.land, 12))
        law = invented_law(rng) if seed % 2 else rng.choice(COUNTING)
        mines = some_of(rng, grid.land, 6)
        safe, clearing = some_of(rng, grid.land & ~mines, 25), grid.grow(grid.bit((2, 2)))
        mined, cleared = mines, safe
        for clause in law.clauses(grid, clearing, grid.land):
            more, fewer = clause.enforce(mines, safe)
            mined, cleared = mined | more, cleared | fewer
        more, fewer = law.enforcer(grid, clearing)(mines, safe)
        assert bool(mined & cleared) == bool((mines | more) & (safe | fewer))
        assert mined & cleared or (mined, cleared) == (mines | more, safe | fewer)


@pytest.mark.parametrize("name", ["connected", "snake"])
def test_connection_settles_just_the_cells_on_which_all_lawful_layouts_agree(name):
    ((law,), _), grid = LAWS[name], Grid.rectangle(4, 4)
    setup, settled = Setup(grid, (), laws=(law,)), [0, 0]
    for seed in range(80):
        rng = Rng.of("connection", seed)
        mines = some_of(rng, grid.land, 25) or 1
        safe = some_of(rng, grid.land & ~mines, 55)
        free, fillings = grid.land & ~(mines | safe), [mines]
        for index in indices(free):
            fillings += [it | 1 << index for it in fillings]
        lawful = [it for it in fillings if is_lawful(setup, it)]
        mined, cleared = law.enforcer(grid, 0)(mines, safe)
        assert bool(cleared & mines) == (not lawful)
        if lawful:
            assert (mined, cleared) == (free & reduce(and_, lawful), free & ~reduce(or_, lawful))
            settled = [settled[0] | mined, settled[1] | cleared]
    assert all(settled)


def test_no_law_asks_for_a_mine_in_the_clearing():
    (law,), grid = LAWS["blocks"][0], Grid.rectangle(3, 3)
    stocks = (Stock(PLAIN, 0, grid.land),)
    assert Layout(Setup(grid, stocks), (0,)).breaches(law) == grid.land
    assert not Layout(Setup(grid, stocks, clearing=grid.land), (0,)).breaches(law)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("riptide", "no three mines lie in a line of touching cells, diagonals included"),
        ("loners", "no two mines share a side"),
        ("pairs", "each mine shares a side with exactly one other"),
        ("blocks", "every 2x2 block holds at least one mine, except in the landing's clearing"),
        ("lines", "every row and column holds exactly two mines"),
        ("company", "each mine touches at least one other"),
    ],
)
def test_a_law_puts_itself_in_words(name, words):
    assert LAWS[name][0][0].words == words


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ([(0, 1), (1, 0)], "share a side"),
        ([(0, 1)], "touch, across"),
        ([(0, 1), (1, 0), (1, 1), (1, -1)], "touch, diagonals included"),
    ],
)
def test_a_ban_on_lines_of_two_is_worded_as_touching(steps, words):
    pairs = tuple(((0, 0), step) for step in steps)
    assert Shapes("law", pairs, 0, 1).words == f"no two mines {words}"
