"""The account of waiting insights, held against brute force."""

from dataclasses import replace
from functools import cache

import pytest

from roguesweeper.engine.actions import Detonate, Dig
from roguesweeper.engine.board import Board, apply
from roguesweeper.engine.clues import BLANK
from roguesweeper.engine.grid import indices
from roguesweeper.engine.layout import Layout
from roguesweeper.engine.random import Rng
from roguesweeper.engine.setup import Setup
from roguesweeper.engine.view import View
from roguesweeper.solver.constraints import Constraint, Source
from roguesweeper.solver.deduction import deduce
from roguesweeper.solver.geometry import pick, pick_many
from roguesweeper.solver.grading import what_if
from roguesweeper.solver.grading.discovery import insight_of
from roguesweeper.solver.grading.grades import Insight, Lucky, Plain
from roguesweeper.solver.grading.insights import Insights
from roguesweeper.solver.prover import Prover
from roguesweeper.solver.steps import Pattern, Step
from tests.rules import RULES
from tests.solver.invented import fitting_layouts, invented_board, ruled_board


def view_of(drawing, mines):
    return View.parse("\n".join(drawing.split()), mines)


def plain_board(rng, width=5, height=4, dug=7):
    setup = Setup.plain(width, height, width * height // 4 + rng.between(-1, 1))
    layout = Layout(setup, (pick_many(setup.grid.land, setup.mines, rng),))
    return Board(layout, layout.cascade(pick_many(layout.safe, dug, rng)))


@cache
def small_boards():
    plain = [plain_board(Rng.of("plain", seed)) for seed in range(100)]
    invented = [invented_board(Rng.of("invented", seed)) for seed in range(100)]
    ruled = [ruled_board(name, Rng.of(name, seed)) for name in RULES for seed in range(5)]
    return [replace(board, flags=0) for board in (*plain, *invented, *ruled)]


def larger_boards():
    return (plain_board(Rng.of("larger", seed), 9, 6, 14) for seed in range(60))


@cache
def placings_of(board):
    return {layout.placed for layout in fitting_layouts(board.view)}


def certain(board):
    """The hidden cells that are the same, safe or mined, in every layout that fits."""
    cells = board.hidden
    for placed in placings_of(board):
        cells &= ~(sum(placed) ^ board.layout.mines)
    return cells


def grade(insights, board, bit):
    (cell,) = board.grid.cells(bit)
    return insights.grade(board.view, cell, is_mine=bool(bit & board.layout.mines))


def moved(board, insights, bit):
    """A dig or a fire, with the insights that it was paid for and those that it gave away."""
    lead, (cell,) = insights.lead_at(bit), board.grid.cells(bit)
    board, _ = apply(board, Detonate(cell) if bit & board.layout.mines else Dig(cell))
    if lead is None:
        insights, lost = insights.updated(board.view, by_insight=False)
        return board, insights, [], lost
    insights, swept = insights.without(lead).updated(board.view, by_insight=True)
    return board, insights, [lead, *swept], []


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
    view = view_of(drawing, mines)
    insight = Insights.of(view).grade(view, cell, is_mine=False)
    assert (insight.pattern, insight.depth) == (pattern, depth)


def test_an_insight_of_several_deductions_is_named_by_the_deepest_and_its_depth_is_capped():
    def step(pattern, clues):
        team = (Constraint(Source.CLUE, BLANK, (), 0),) * clues
        return Step(2, pattern, team, frozenset(), frozenset(), 0, 0, known, known)

    view = view_of("?1?", 1)
    known = Prover(view).knowledge
    run, pair = step(Pattern.ONE_TWO_ONE, 3), step(Pattern.ONE_ONE, 2)
    for steps, depth in (([pair, run], 3), ([run, pair], 3), ([run, pair, run, pair], 5)):
        insight = insight_of(view, steps)
        assert (insight.pattern, insight.depth) == ("1-2-1", depth)


def test_any_cell_of_a_deduction_is_paid_alike_and_then_all_are_plain():
    view = view_of("????? ?F?F? ~121~", 4)
    insights = Insights.of(view)
    (lead,) = insights.waiting
    assert view.grid.cells(lead.cells) == [(1, 0), (1, 1), (1, 2), (1, 3), (1, 4)]
    assert insights.grade(view, (1, 1), is_mine=True) == lead.insight
    assert insights.grade(view, (1, 4), is_mine=False) == lead.insight
    paid = insights.without(lead).updated(view, by_insight=True).insights
    assert not paid.waiting
    assert paid.grade(view, (1, 3), is_mine=True) == Plain()


def test_where_nothing_is_fired_a_deduction_that_finds_only_a_mine_is_no_insight_of_its_own():
    view = view_of("???~? 12~~?", 3)
    assert [view.grid.cells(it.cells) for it in Insights.of(view).waiting] == [[(0, 2)]]
    assert not Insights.of(view, fires=False).waiting


def test_a_move_is_lucky_exactly_when_a_layout_has_its_cell_the_other_way():
    met = set()
    for board in small_boards():
        insights, single_clues = Insights.of(board.view), deduce(board.view, tier=1)
        plain, sure = board.grid.mask(single_clues.safe | single_clues.mines), certain(board)
        assert insights.cells == sure & ~plain, str(board.view)
        for bit in (1 << index for index in indices(board.hidden)):
            verdict = grade(insights, board, bit)
            met.add(getattr(verdict, "pattern", type(verdict)))
            assert type(verdict) is (Plain if bit & plain else Insight if bit & sure else Lucky)
            if isinstance(verdict, Lucky):
                assert verdict.placed in placings_of(board)
                assert (sum(verdict.placed) ^ board.layout.mines) & bit
    assert met >= {Plain, Lucky, "1-1", "1-2", "overlap", "chain", "mine-count", "what-if", "law"}


def test_through_any_play_no_deduction_is_paid_twice_and_the_count_misses_none():
    payments = 0
    for seed, board in enumerate(small_boards()[::3]):
        rng, insights, paid_for = Rng(seed), Insights.of(board.view), 0
        while not board.cleared:
            plain, sure = insights.plain_prover(board.view), certain(board)
            assert insights.cells | plain.safe | plain.mines == sure
            assert insights.cells.bit_count() == sum(
                it.cells.bit_count() for it in insights.waiting
            )
            assert not insights.cells & (plain.safe | plain.mines) & ~insights.spared
            board, insights, paid, _ = moved(board, insights, pick(sure or board.hidden, rng))
            for lead in paid:
                proved = lead.insight.safe | lead.insight.mines
                assert not proved or proved & ~paid_for
                paid_for, payments = paid_for | proved, payments + 1
    assert payments > 40


def test_the_insights_counted_at_one_moment_pay_the_same_in_any_order():
    several = 0
    for seed, start in enumerate((*small_boards(), *larger_boards())):
        counted = Insights.of(start.view)
        several += len(counted.waiting) > 1
        for rng in (Rng.of(seed, order) for order in range(3 * (len(counted.waiting) > 1))):
            board, insights, had = start, counted, []
            for lead in rng.shuffled(counted.waiting):
                if lead.insight not in had:
                    bit = pick(lead.cells & board.hidden, rng)
                    board, insights, paid, _ = moved(board, insights, bit)
                    assert paid[0].insight == lead.insight
                    had += [it.insight for it in paid]
            assert all(had.count(lead.insight) == 1 for lead in counted.waiting)
    assert several > 50


def test_only_a_move_that_makes_its_cells_plain_gives_an_insight_away():
    losses = 0
    for seed, start in enumerate(larger_boards()):
        before = Insights.of(start.view)
        if safe := before.plain_prover(start.view).safe:
            board, after, _, lost = moved(start, before, pick(safe, Rng(seed)))
            plain = after.plain_prover(board.view)
            for lead in before.waiting:
                is_plain = not lead.cells & board.hidden & ~(plain.safe | plain.mines)
                assert (lead in lost) == is_plain
                assert is_plain or lead.insight in [it.insight for it in after.waiting]
            losses += len(lost)
    assert losses > 3


def test_that_some_cell_is_safe_can_prove_a_dig():
    view = view_of("?1? ~~~ ???", 2)
    insights, grid = Insights.of(view), view.grid
    assert isinstance(insights.grade(view, (0, 0), is_mine=False), Lucky)
    assert insights.grade(view, (0, 0), is_mine=False, some_safe=grid.bit((0, 0))) == Plain()
    either = grid.mask([(0, 0), (2, 0)])
    witness = insights.grade(view, (0, 0), is_mine=False, some_safe=either)
    assert witness.placed[0] & either == grid.bit((0, 0))


def test_the_player_has_the_benefit_when_the_search_runs_out(monkeypatch):
    monkeypatch.setattr(what_if, "MOST_GUESSES", 1)
    view = view_of("????? ????? ~~2~~", 4)
    assert Insights.of(view).grade(view, (1, 1), is_mine=False) == Plain()
