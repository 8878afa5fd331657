"""Drills against brute force and exact odds, and the order in which they come."""

from dataclasses import replace
from math import comb

import pytest

from roguesweeper.campaign.sightings import Sightings
from roguesweeper.drills import dealer
from roguesweeper.drills.answers import clearest_solution, objection, solution
from roguesweeper.drills.certainty import certain
from roguesweeper.drills.course import Course, weakest_first
from roguesweeper.drills.dealer import numbered
from roguesweeper.drills.tally import Outcome, Tally
from roguesweeper.drills.topics import topic_named, topics_of
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.layout import Layout
from roguesweeper.engine.notation import cell_name
from roguesweeper.engine.random import Rng
from roguesweeper.generator.necessity import without_rule
from roguesweeper.packs.library import base_content
from roguesweeper.solver.grading.grades import Insight, InsightPattern
from roguesweeper.solver.grading.insights import Insights
from roguesweeper.solver.odds import odds
from roguesweeper.solver.prover import Prover
from tests.modding import content_with
from tests.solver.invented import fitting_layouts, invented_board

TOPICS = topics_of(base_content())
PLAIN = [topic.id for topic in TOPICS if topic.is_plain]


def drills(name, count):
    return (numbered(topic_named(name, TOPICS), "test", number) for number in range(count))


def safe_by_brute_force(view):
    safe = view.hidden
    for layout in fitting_layouts(view):
        safe &= layout.safe
    return safe


def small_enough(name):
    """A board of that topic with few layouts to list, once its flagged mines are uncovered."""
    for drill in drills(name, 60):
        board = replace(drill.board, shown=drill.board.shown | drill.board.flags, flags=0)
        if comb(board.hidden.bit_count(), sum(board.view.mines_left())) <= 500:
            return board, drill.safe
    pytest.fail(f"no drill of {name} is small")


def test_every_pattern_law_reading_and_special_mine_has_a_topic():
    content, names = base_content(), {topic.id for topic in TOPICS}
    special = {name for name, mine in content.mines.items() if not mine.kind(name).is_plain}
    assert {*InsightPattern, *content.rules, *special} <= names
    assert content.voyage.plain_mine not in names


@pytest.mark.parametrize("name", [topic.id for topic in TOPICS])
def test_no_dig_is_plain_and_every_answer_is_explained(name):
    for drill in drills(name, 2):
        board, grid = drill.board, drill.board.grid
        assert drill.safe
        assert not Insights().plain_prover(board.view).safe
        assert not drill.safe & board.layout.mines
        assert not any(board.layout.breaches(law) for law in board.layout.setup.laws)
        best = clearest_solution(drill)
        assert cell_name(best.cell) in best.remark.words
        assert grid.bit(best.cell) & best.remark.safe & drill.safe
        for cell in grid.cells(board.hidden & ~(drill.safe | board.flags))[:2]:
            remark = objection(drill, cell)
            assert cell_name(cell) in remark.words
            assert grid.bit(cell) & (remark.mines | sum(remark.supposed))


@pytest.mark.parametrize("name", PLAIN)
def test_the_safe_cells_are_those_of_the_exact_odds(name):
    for drill in drills(name, 8):
        assert odds(drill.board.view).safe_mask == drill.safe


@pytest.mark.parametrize("name", ["1-1", "1-2", "1-2-1", "1-2-2-1", "overlap"])
def test_the_game_gives_every_safe_cell_the_name_of_the_drill(name):
    for drill in drills(name, 10):
        for cell in drill.board.grid.cells(drill.safe):
            grade = Insights.of(drill.board.view).grade(drill.board.view, cell, is_mine=False)
            assert isinstance(grade, Insight)
            assert grade.pattern == name == solution(drill, cell).name


@pytest.mark.parametrize(("name", "tier"), [("chain", 2), ("mine-count", 2), ("what-if", 3)])
def test_a_deep_drill_is_past_the_simpler_tiers(name, tier):
    for drill in drills(name, 5):
        assert not Prover(drill.board.view).find_safe(tier)


def test_a_mine_count_is_in_doubt_under_some_other_total():
    for drill in drills("mine-count", 5):
        view, doubted = drill.board.view, 0
        (stock,) = view.setup.stocks
        for total in range(view.mines - 4, view.mines + 9):
            setup = replace(view.setup, stocks=(replace(stock, count=total),))
            try:
                doubted |= ~odds(replace(view, setup=setup)).safe_mask
            except BadInput:
                continue
        assert not drill.safe & ~doubted


@pytest.mark.parametrize(
    "name", ["keg", "seahorse", "guardian", "barnacle", "fog", "lighthouse", "loners", "flotilla"]
)
def test_the_safe_cells_of_a_twist_are_those_of_brute_force(name):
    board, safe = small_enough(name)
    assert safe_by_brute_force(board.view) == safe
    if name in ("loners", "flotilla"):
        assert not safe_by_brute_force(without_rule(board).view)


def test_certainty_agrees_with_brute_force_on_invented_boards():
    rng, compared = Rng.of("certainty"), 0
    while compared < 80:
        board = invented_board(rng)
        if len(board.layout.placed) <= 2:
            prover = Prover(board.view)
            prover.settle(1)
            truly_safe = board.hidden & board.layout.safe
            assert certain(prover, truly_safe) == safe_by_brute_force(board.view)
            compared += 1


def test_the_layout_shown_for_a_wrong_dig_fits_the_clues_beside_it():
    for drill in drills("1-2", 5):
        board, grid = drill.board, drill.board.grid
        for cell in grid.cells(grid.grow(board.opened) & board.hidden & ~drill.safe & ~board.flags):
            if (remark := objection(drill, cell)).supposed:
                other = Layout(board.layout.setup, (remark.supposed[0] | board.flags,))
                assert all(other.clue(at) == board.view.clue(at) for at in grid.cells(remark.clues))


@pytest.mark.parametrize("name", ["1-2-1", "1-2-2-1"])
def test_a_wall_faces_every_way_and_no_position_comes_twice(name):
    sides, views = set(), set()
    for drill in drills(name, 30):
        grid, remark = drill.board.grid, clearest_solution(drill).remark
        rows, columns = zip(*grid.cells(remark.clues), strict=True)
        row, column = grid.cells(remark.mines)[0]
        sides.add(("row", row > rows[0]) if len({*rows}) == 1 else ("column", column > columns[0]))
        views.add(str(drill.board.view))
    assert (len(sides), len(views)) == (4, 30)


def test_a_mods_mine_is_drilled_and_leaves_a_patterns_name_alone():
    mine = '[mines.chain]\nname = "Anchor"\nsymbol = "Q"\nweight = 4\nseas = ["shallows"]\n'
    topics = topics_of(content_with(mine))
    assert topic_named("chain", topics).pattern is InsightPattern.CHAIN
    drill = numbered(topic_named("anchor", topics), "test", 0)
    assert topic_named("mines.chain", topics) == drill.topic
    assert drill.board.layout.setup.stocks[1].kind.weight == 4


def test_a_topic_that_yields_no_position_says_so(monkeypatch):
    monkeypatch.setattr(dealer, "opening", lambda topic, rng: None)
    with pytest.raises(BadInput, match="no position was found in which mine rule is the only"):
        next(drills("law", 1))


def test_the_weakest_come_first_then_those_not_met():
    there = {"1-1": 20, "1-2": 10, "1-2-1": 4, "law": 9}
    found = {"1-1": 20, "1-2": 8, "1-2-1": 1, "law": 5}
    order = [topic.id for topic in weakest_first(TOPICS, [Sightings("run", 1, there, found)])]
    assert order[:4] == ["1-2-1", "law", "1-2", "1-2-2-1"]
    assert order[-1] == "1-1"
    assert "reading" not in order
    assert [topic.id for topic in weakest_first(TOPICS, [])] == PLAIN


def test_a_course_goes_round_its_topics_and_keeps_each_ones_series():
    course = Course(TOPICS[:2], "test")
    assert [course.topic(place).id for place in range(7)] == ["1-1"] * 3 + ["1-2"] * 3 + ["1-1"]
    assert [course.drill(place) for place in (0, 1, 2, 6)] == list(drills("1-1", 4))


def test_a_hint_keeps_a_streak_and_a_wrong_dig_ends_it():
    tally, streaks = Tally(), []
    for outcome in (Outcome.RIGHT, Outcome.HELPED, Outcome.RIGHT, Outcome.WRONG, Outcome.RIGHT):
        streaks.append((tally := tally.after(outcome)).streak)
    assert (streaks, tally.best, tally.right) == ([1, 1, 2, 0, 1], 2, 4)
