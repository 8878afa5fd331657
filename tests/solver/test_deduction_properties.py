from dataclasses import replace
from itertools import combinations, product

import pytest

from roguesweeper.engine.clues import BLANK
from roguesweeper.engine.grid import AROUND, indices
from roguesweeper.engine.random import Rng
from roguesweeper.solver.deduction import deduce, retold
from roguesweeper.solver.demands import apply_together
from roguesweeper.solver.knowledge import SAFE, stock_state
from roguesweeper.solver.prover import Prover
from roguesweeper.solver.reasons import explain_hit, next_safe
from roguesweeper.solver.wording import sentence
from tests.solver.invented import fitting_layouts, invented_board, some_of


def boards(purpose, count, **size):
    return [invented_board(Rng.of(purpose, seed), **size) for seed in range(count)]


def settled(view, tier):
    prover = Prover(view)
    prover.settle(tier)
    return prover


def test_nothing_that_some_layout_allows_is_ever_ruled_out():
    proved = 0
    for board in boards("sound", 250):
        prover = settled(board.view, 3)
        proved += (prover.safe | prover.mines).bit_count()
        for layout in fitting_layouts(board.view):
            truth = [(SAFE, layout.safe)]
            truth += [(stock_state(place), mines) for place, mines in enumerate(layout.placed)]
            for (state, cells), (domain, held) in product(truth, prover.knowledge.cells.items()):
                assert domain & state or not cells & held, str(board.view)
    assert proved > 500


def test_tier_one_finds_all_that_a_lone_clue_proves():
    for board in boards("one clue", 120, width=3, height=2, most=1):
        if not board.layout.safe:
            continue
        cell = board.grid.cells(board.layout.safe)[0]
        setup = replace(board.layout.setup, tallied=(), safe=0)
        clue = board.layout.clue(cell)
        view = replace(board.view, setup=setup, clues={clue: board.grid.bit(cell)})
        view = replace(view, shown=(0,) * len(setup.stocks), known_safe=0, tallies=())
        fillings = list(fillings_that_fit(view, cell, clue))
        held = dict(zip(view.hidden_cells(), zip(*fillings, strict=True), strict=True))
        found = deduce(view, tier=1)
        assert found.safe == {other for other, kinds in held.items() if not any(kinds)}
        assert found.mines == {other for other, kinds in held.items() if all(kinds)}


def fillings_that_fit(view, cell, clue):
    """Every way to fill the hidden cells, in any numbers, that would show the clue."""
    cells, setup = view.hidden_cells(), view.setup
    choices = [
        [None, *(stock.kind for stock in setup.stocks if stock.zone & view.grid.bit(other))]
        for other in cells
    ]
    for kinds in product(*choices):
        mines = [(other, kind) for other, kind in zip(cells, kinds, strict=True) if kind]
        total = sum(setup.contribution(kind, other, cell) for other, kind in mines)
        touched = any((cell[0] - r, cell[1] - c) in AROUND + kind.area for (r, c), kind in mines)
        if touched == (clue != BLANK) and clue.allows(total):
            yield kinds


@pytest.mark.parametrize(("tier", "size", "count"), [(2, 2, 60), (3, 4, 25)])
def test_no_team_of_clues_has_anything_left_to_prove(tier, size, count):
    for board in boards("complete", count, width=5, height=4, most=3):
        prover = settled(board.view, tier)
        for team in combinations(prover.clues, min(size, len(prover.clues))):
            knowledge = prover.knowledge.copy()
            apply_together(team, knowledge)
            assert knowledge == prover.knowledge, str(board.view)


@pytest.mark.parametrize("tier", [1, 2, 3])
def test_seeing_more_loses_nothing_and_the_order_makes_no_difference(tier):
    for seed, board in enumerate(boards("monotone", 60, width=6, height=4, most=3)):
        rng, layout = Rng(seed), board.layout
        follower = settled(board.view, tier)
        safe, mines = follower.safe, follower.mines
        later = replace(
            board,
            opened=board.opened | layout.cascade(some_of(rng, layout.safe, 20)),
            shown=board.shown | some_of(rng, layout.mines, 20),
        )
        fresh = settled(later.view, tier)
        assert not safe & later.hidden & ~fresh.safe
        assert not mines & later.hidden & ~fresh.mines
        follower.see(later.view)
        follower.settle(tier)
        assert follower.knowledge == fresh.knowledge


def test_every_step_can_be_put_in_words_that_name_a_cell():
    for board in boards("words", 150, width=5, height=4, most=3):
        for step in deduce(board.view).steps:
            words = sentence(step, board.view)
            assert words[0].isupper()
            assert words.endswith(".")
            assert "  " not in words
            assert " ." not in words


def test_a_hint_is_a_true_chain_with_no_step_to_spare():
    for board in boards("hints", 120, width=5, height=4, most=3):
        view, reason = board.view, next_safe(board.view)
        assert (reason is not None) == bool(deduce(view).safe)
        if reason is None or not reason.step.team:
            continue
        start = Prover(view).knowledge
        assert reason.cell in retold(reason.steps, start, view.grid)[-1].safe
        assert board.layout.kind_at(reason.cell) is None
        for fewer in combinations(reason.steps, len(reason.steps) - 1):
            assert not any(reason.cell in step.safe for step in retold(fewer, start, view.grid))


def test_hindsight_explains_exactly_the_mines_that_were_provable():
    for board in boards("hits", 50, width=5, height=4, most=3):
        provable = deduce(board.view).mines
        for index in indices(board.layout.mines & board.hidden):
            cell = board.grid.cell(index)
            assert (explain_hit(board.view, cell).mine is not None) == (cell in provable)
