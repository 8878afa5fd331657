from dataclasses import replace

import pytest

from roguesweeper.engine.board import Board
from roguesweeper.engine.grid import indices
from roguesweeper.engine.layout import Layout
from roguesweeper.engine.random import Rng
from roguesweeper.engine.setup import Setup
from roguesweeper.engine.view import View
from roguesweeper.solver.deduction import deduce
from roguesweeper.solver.geometry import pick, pick_many
from roguesweeper.solver.grading import what_if
from roguesweeper.solver.grading.credit import joined
from roguesweeper.solver.grading.grader import Grader
from roguesweeper.solver.grading.grades import Insight, Lucky, Plain
from tests.solver.invented import fitting_layouts, invented_board


def grader(drawing, mines):
    return Grader(View.parse("\n".join(drawing.split()), mines))


@pytest.mark.parametrize(
    ("drawing", "mines", "cell", "pattern", "depth"),
    [
        ("????? ????? 11~~~", 3, (1, 2), "1-1", 1),
        ("????? ????? ~12~~", 4, (1, 0), "1-2", 1),
        ("????? ????? ~121~", 4, (1, 0), "1-2-1", 2),
        ("?????? ?????? ~1221~", 4, (1, 5), "1-2-2-1", 3),
        ("??? 22~ ??~", 2, (0, 2), "overlap", 1),
        ("1?~? ??~?", 1, (0, 3), "mine-count", 1),
    ],
)
def test_a_pattern_is_named_and_has_its_depth(drawing, mines, cell, pattern, depth):
    insight = grader(drawing, mines).grade(cell)
    assert (insight.pattern, insight.depth) == (pattern, depth)


def test_all_that_a_deduction_settles_is_plain_once_it_is_credited():
    seen = grader("????? ????? ~121~", 4)
    grid = seen.prover.view.grid
    assert seen.waiting() == (1, 0)
    insight = seen.grade((1, 0))
    assert grid.cells(insight.clues) == [(2, 1), (2, 2), (2, 3)]
    assert grid.cells(insight.mines) == [(1, 1), (1, 3)]
    seen.credit(insight.credit)
    assert grid.cells(seen.plain) == [(1, 0), (1, 2), (1, 4)]
    assert seen.waiting() == (0, 0)


def test_a_deduction_that_finds_only_a_mine_is_paid_at_the_dig_that_rests_on_it():
    # The 1 and the 2 prove only that C1 is a mine. That fills the 1 at D1, which clears E1 and E2.
    seen = grader("???1? 12~~?", 2)
    insight = seen.grade((0, 4))
    assert (insight.pattern, insight.safe, insight.mines) == ("1-2", 0, 0b100)
    seen.credit(insight.credit)
    assert seen.grade((1, 4)) == Plain()


def test_flags_play_no_part():
    assert grader("????? ?F?F? ~121~", 4).grade((1, 0)).pattern == "1-2-1"


def plain_board(rng):
    setup = Setup.plain(5, 4, rng.between(4, 6))
    layout = Layout(setup, (pick_many(setup.grid.land, setup.mines, rng),))
    return Board(layout, layout.cascade(pick_many(layout.safe, 7, rng)))


def positions(purpose, count):
    for seed in range(count):
        rng = Rng.of(purpose, seed)
        yield plain_board(rng) if seed % 2 else invented_board(rng)


def test_a_dig_is_lucky_exactly_when_some_layout_has_a_mine_there():
    met = set()
    for board in positions("lucky", 240):
        view, seen = board.view, Grader(board.view)
        layouts = {layout.placed for layout in fitting_layouts(view)}
        one_at_a_time = deduce(view, tier=1).safe
        for cell in board.grid.cells(board.hidden & board.layout.safe):
            grade, bit = seen.grade(cell), board.grid.bit(cell)
            met.add(getattr(grade, "pattern", type(grade)))
            assert isinstance(grade, Lucky) == any(sum(placed) & bit for placed in layouts)
            assert isinstance(grade, Plain) == (cell in one_at_a_time)
            if isinstance(grade, Lucky):
                assert grade.placed in layouts
                assert sum(grade.placed) & bit
    assert met >= {Plain, Lucky, "1-1", "1-2", "overlap", "chain", "mine-count", "what-if"}


def test_no_order_of_digs_is_paid_twice_for_anything():
    paid = 0
    for seed, start in enumerate(positions("twice", 300)):
        rng, board, credit = Rng(seed), start, ()
        while left := board.hidden & board.layout.safe:
            bit, seen = pick(left, rng), Grader(board.view, credit)
            grade = seen.grade(board.grid.cells(bit)[0])
            if isinstance(grade, Insight):
                paid += 1
                assert not any(old & new for old, new in zip(credit, grade.credit, strict=False))
                truth = (board.layout.safe, *board.layout.placed)
                assert not any(cells & no for cells, no in zip(truth, grade.credit, strict=False))
                credit = joined(credit, grade.credit)
                # Without any new clue, the dug cell and all else that was settled are now plain.
                again = Grader(board.view, credit)
                assert not (bit | grade.safe) & ~again.plain
                assert not grade.mines & ~again.prover.mines
            board = replace(board, opened=board.opened | board.layout.cascade(bit, board.opened))
    assert paid > 100


def test_a_search_credits_every_cell_that_only_a_search_could_settle():
    searched = 0
    for board in positions("lucky", 240):
        seen = Grader(board.view)
        for index in indices(board.hidden & board.layout.safe):
            grade = seen.grade(board.grid.cell(index))
            if getattr(grade, "pattern", None) == "what-if":
                searched += 1
                after = Grader(board.view, grade.credit)
                cells = board.grid.cells(board.hidden & board.layout.safe)
                assert "what-if" not in {getattr(after.grade(c), "pattern", "") for c in cells}
    assert searched


def test_the_player_has_the_benefit_when_the_search_runs_out(monkeypatch):
    monkeypatch.setattr(what_if, "MOST_GUESSES", 1)
    assert grader("????? ????? ~~2~~", 4).grade((1, 1)).pattern == "what-if"


def test_insights_are_waiting_exactly_when_the_tiers_prove_more_than_is_plain():
    for board in positions("waiting", 120):
        near, deep = Grader(board.view).waiting()
        safe = [deduce(board.view, tier).safe for tier in (1, 2, 3)]
        assert (near > 0, deep > 0) == (safe[1] > safe[0], safe[2] > safe[1])
