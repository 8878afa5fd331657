"""Deductions, hints and grades under every law and reading, against brute force."""

from dataclasses import replace
from functools import cache, reduce
from itertools import combinations, product
from operator import or_

import pytest

from roguesweeper.campaign.dealing import IslandPlan, deal
from roguesweeper.engine.board import Board
from roguesweeper.engine.notation import read_layout
from roguesweeper.engine.random import Rng
from roguesweeper.engine.tables import SumTable
from roguesweeper.engine.view import View
from roguesweeper.generator.recipe import Recipe, Shape
from roguesweeper.generator.setups import under_rule
from roguesweeper.packs.terms import Goal
from roguesweeper.solver.deduction import deduce, retold
from roguesweeper.solver.geometry import within
from roguesweeper.solver.grading.grades import Insight, Lucky, Plain
from roguesweeper.solver.grading.insights import Insights
from roguesweeper.solver.knowledge import SAFE, Contradiction, stock_state
from roguesweeper.solver.prover import Prover
from roguesweeper.solver.reasons import explain_hit, next_safe
from roguesweeper.solver.wording import sentence
from tests.kinds import KEG
from tests.rules import RULES, is_lawful, written
from tests.solver.invented import fitting_layouts, invented_board, ruled_board, some_of

every_rule = pytest.mark.parametrize("name", RULES)


@cache
def solved(name):
    boards = [ruled_board(name, Rng.of("solved", name, seed)) for seed in range(30)]
    return [(board, list(fitting_layouts(board.view))) for board in boards]


def larger(purpose, name, count):
    return [ruled_board(name, Rng.of(purpose, name, seed), 6, 6, 10) for seed in range(count)]


def settled(view, tier):
    prover = Prover(view)
    prover.settle(tier)
    return prover


@every_rule
def test_nothing_that_a_lawful_layout_allows_is_ever_ruled_out(name):
    for board, layouts in solved(name):
        assert board.layout.placed in [layout.placed for layout in layouts]
        known = settled(board.view, 3).knowledge.cells.items()
        states = [SAFE, *map(stock_state, range(len(board.layout.placed)))]
        truths = zip(*((layout.safe, *layout.placed) for layout in layouts), strict=True)
        possible = zip(states, (reduce(or_, cells) for cells in truths), strict=True)
        for (state, cells), (domain, held) in product(possible, known):
            assert domain & state or not cells & held, str(board.view)


@every_rule
def test_a_dig_is_lucky_exactly_when_a_lawful_layout_has_a_mine_there(name):
    met = set()
    for board, layouts in solved(name):
        insights, placings = Insights.of(board.view), {layout.placed for layout in layouts}
        one_at_a_time = deduce(board.view, tier=1).safe
        for cell in board.grid.cells(board.hidden & board.layout.safe):
            grade, bit = insights.grade(board.view, cell, is_mine=False), board.grid.bit(cell)
            met.add(type(grade))
            assert isinstance(grade, Lucky) == any(sum(placed) & bit for placed in placings)
            assert isinstance(grade, Plain) == (cell in one_at_a_time)
            if isinstance(grade, Lucky):
                assert grade.placed in placings
                assert sum(grade.placed) & bit
    assert met == {Plain, Insight, Lucky}


@every_rule
def test_seeing_more_loses_nothing_and_the_order_makes_no_difference(name):
    for seed, board in enumerate(larger("monotone", name, 18)):
        rng, layout, tier = Rng(seed), board.layout, 1 + seed % 3
        follower = settled(board.view, tier)
        assert {*board.grid.cells(follower.safe)} == deduce(board.view, tier).safe
        for _ in range(3):
            safe, mines = follower.safe, follower.mines
            opened = board.opened | layout.cascade(some_of(rng, layout.safe, 10))
            board = replace(board, opened=opened, shown=board.shown | some_of(rng, layout.mines, 8))
            fresh = settled(board.view, tier)
            assert not (safe & ~fresh.safe | mines & ~fresh.mines) & board.hidden
            follower.see(board.view)
            follower.settle(tier)
            assert follower.knowledge == fresh.knowledge


@every_rule
def test_hints_and_hindsight_are_true_chains_in_sound_sentences(name):
    for board in larger("hints", name, 10):
        view, found = board.view, deduce(board.view)
        for step in found.steps:
            words = sentence(step, view)
            assert words[0].isupper()
            assert words.endswith(".")
            assert not any(slip in words for slip in ("  ", " .", " ,", " ;")), words
        for cell in board.grid.cells(board.layout.mines & board.hidden)[:2]:
            assert (explain_hit(view, cell).mine is not None) == (cell in found.mines)
        reason, start = next_safe(view), Prover(view).knowledge
        assert (reason is not None) == bool(found.safe)
        if reason and reason.step.team:
            assert reason.cell in retold(reason.steps, start, view.grid)[-1].safe
            for fewer in combinations(reason.steps, len(reason.steps) - 1):
                assert not any(reason.cell in step.safe for step in retold(fewer, start, view.grid))


def position(name, drawing, mines):
    view = View.parse("\n".join(drawing.split()), mines)
    return replace(view, setup=under_rule(view.setup, RULES[name], Rng(0)))


def test_a_law_applied_alone_is_plain():
    view = position("loners", "*?? ???", 2)
    assert Insights.of(view).grade(view, (0, 1), is_mine=False) == Plain()
    assert next_safe(view).words(view) == (
        "No two mines share a side. A1 is a mine, so B1 and A2 are safe."
    )


def test_a_law_compared_with_a_clue_is_an_insight_named_for_the_law():
    view = position("loners", "????? ????? ~~2~~", 4)
    insight = Insights.of(view).grade(view, (1, 2), is_mine=False)
    assert (insight.pattern, insight.label, insight.depth) == ("law", "loners squeeze", 1)
    assert sentence(deduce(view).steps[0], view) == (
        "The 2 at C3 needs two mines among B2, C2 and D2, and no two mines share a side. "
        "Mines at B2 and C2 would break that. Mines at C2 and D2 would break that. "
        "That leaves only mines at B2 and D2, "
        "so B2 and D2 are mines, and B1, D1, A2, C2 and E2 are safe."
    )


def test_a_law_can_settle_a_cell_outside_the_clue():
    # The 1's mine is B1 or B2, but not both, so only C1 can keep it company.
    view = position("company", "~??~?? 1?~~??", 4)
    step = deduce(view, tier=2).steps[0]
    assert (step.rule_pattern, step.mines) == ("rule pincer", {(0, 2)})


def test_a_hint_says_how_the_other_ways_would_break_the_law():
    view = position("pairs", "??? ~~1", 2)
    assert "A mine at C1 would leave C1 alone." in sentence(deduce(view).steps[0], view)


def test_a_position_that_breaks_its_law_is_refused_by_name():
    with pytest.raises(Contradiction, match="the rule that no two mines share a side"):
        deduce(position("loners", "??? ~3~", 3))


def test_a_hint_names_the_mines_that_a_cell_must_connect():
    view = position("connected", "*~~? ~?~? ~~*?", 4)
    step = deduce(view, tier=1).steps[0]
    assert sentence(step, view) == (
        "All mines are connected, by their sides or corners. "
        "Every way between the mines at A1 and C3 leads through B2, so B2 is a mine."
    )


def test_a_hint_names_the_pocket_that_is_cut_off():
    view = position("snake", "*?~? ??~?", 2)
    assert next_safe(view).words(view) == (
        "All mines are connected, by their sides. "
        "Safe ground cuts D1 and D2 off from the mine at A1, so D1 and D2 are safe."
    )


def test_a_guess_among_connected_mines_is_lucky_on_a_whole_island():
    plan = IslandPlan(Recipe(12, 9, Shape.BAYS, 26, rule=RULES["snake"]), Goal.SWEEP, chests=0)
    board = deal(plan, Rng.of("guess")).first_board(plan.goal)
    insights, far = Insights.of(board.view), board.hidden & ~within(board.grid, board.opened, 3)
    cells = board.grid.cells(far & board.layout.safe & ~board.grid.coast)
    assert len(cells) > 10
    for cell in cells:
        grade = insights.grade(board.view, cell, is_mine=False)
        assert is_lawful(board.layout.setup, sum(grade.placed))


def test_a_table_shows_the_weighted_sum_and_a_hint_says_what_it_stands_for():
    rule = written({"part": "table", "name": "thirds", "shows": [0, 1, 2], "percent": 100})
    layout = read_layout("K.K.\n~~~.", [KEG])
    layout = replace(layout, setup=under_rule(layout.setup, rule, Rng(0)))
    view = Board(layout, opened=layout.grid.bit((0, 1))).view
    assert view.clue((0, 1)).value == 1
    assert sentence(deduce(view).steps[0], view) == (
        "A keg counts 2; a thirds 1 means a sum of 1, 4, 7 and so on. "
        "The thirds 1 at B1 gets its sum from A1 and C1, so A1 and C1 are mines."
    )


@pytest.mark.parametrize(
    ("figures", "repeats", "words"),
    [
        ((0, 1, 2), True, "the remainder when its sum is divided by 3"),
        ((0, 0, 1), True, "0 for a sum of 0, 1, 3, 4 and so on; 1 for a sum of 2, 5, 8 and so on"),
        ((1, 1, 2, 2, 1), False, "1 for a sum of at most 1 or at least 4; 2 for a sum of 2 or 3"),
    ],
)
def test_a_table_puts_itself_in_words(figures, repeats, words):
    assert SumTable("code", figures, repeats).words == words


def test_a_table_goes_on_below_zero():
    assert SumTable("code", (0, 1, 2), repeats=True).figure(-1) == 2
    assert SumTable("code", (5, 1, 2), repeats=False).figure(-1) == 5


def test_a_hint_calls_a_region_by_its_letter():
    layout = read_layout("*..\n...\n..*")
    regions = (layout.grid.mask([(0, 0), (1, 0)]), layout.grid.mask([(0, 1), (0, 2), (1, 2)]))
    view = Board(replace(layout, setup=replace(layout.setup, tallied=regions))).view
    assert next_safe(view).words(view) == (
        "The total of region b allows no mine, so B1, C1 and C2 are safe."
    )


def test_three_special_kinds_are_told_apart_as_brute_force_does():
    for seed in range(25):
        board = invented_board(Rng.of("three kinds", seed), most=1, symbols="ABC")
        layouts, insights = list(fitting_layouts(board.view)), Insights.of(board.view)
        known = settled(board.view, 3).knowledge.cells.items()
        for layout, (domain, held) in product(layouts, known):
            for place, mines in enumerate(layout.placed):
                assert domain & stock_state(place) or not mines & held
        for cell in board.grid.cells(board.hidden & board.layout.safe):
            is_lucky = isinstance(insights.grade(board.view, cell, is_mine=False), Lucky)
            assert is_lucky == any(it.mines & board.grid.bit(cell) for it in layouts)
