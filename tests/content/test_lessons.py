"""The shipped tutorial is fair, and says only what is true."""

import re

import pytest

from roguesweeper.campaign.actions import Fire
from roguesweeper.campaign.ashore.departure import tally_now
from roguesweeper.campaign.ashore.scoring import waiting
from roguesweeper.campaign.turn_events import FoeSunk
from roguesweeper.campaign.tutorial import begin_lesson, coaching, syllabus
from roguesweeper.engine.actions import Chord, Dig, Flag
from roguesweeper.engine.cell_names import parse_cell
from roguesweeper.generator.proof import Proof
from roguesweeper.packs.library import base_content
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.solver.deduction import deduce
from roguesweeper.ui.keys import ACTIONS
from tests.voyages import careful_action, play


@pytest.fixture(params=syllabus(base_content()), ids=lambda lesson: lesson.name)
def lesson(request):
    return request.param


def test_a_lesson_needs_no_guess(lesson):
    assert Proof(begin_lesson(base_content(), lesson).board, lesson.tier).finish()


def test_the_coach_asks_only_for_what_can_be_proved_and_leads_to_the_goal_in_time(lesson):
    voyage, heard = begin_lesson(base_content(), lesson), []
    while not voyage.view.visit.goal_met:
        now, board = coaching(lesson, voyage.view), voyage.view.board
        heard.append(now.words)
        digs, flags = board.grid.cells(now.dig), board.grid.cells(now.flag)
        shots = board.grid.cells(now.fire)
        proved = deduce(board, lesson.tier)
        assert not now.clues & ~board.opened
        assert set(digs) <= proved.safe
        assert {*flags, *shots} <= proved.mines
        if digs and re.search(r"is a chord|chord the|chord on", now.words):
            voyage, _ = play(voyage, Chord(*board.grid.cells(now.clues)))
            assert not now.dig & voyage.view.board.hidden
        elif shots:
            voyage, _ = play(voyage, Fire(shots[0]))
        elif digs or flags:
            voyage, _ = play(voyage, *map(Flag, flags), *map(Dig, digs[:1]))
        else:
            voyage, _ = play(voyage, careful_action(voyage.view))
    script, visit = [prompt.say for prompt in lesson.before_goal], voyage.view.visit
    # In a battle, the last words may be only for one who has wasted the mines.
    assert list(dict.fromkeys(heard)) in (script, script[: -1 if visit.sunk else None])
    assert (visit.storm, visit.arrived) == (False, 0)
    if lesson.quota:
        assert not voyage.view.visit.score.lucky_digs
        assert lesson.chests or tally_now(voyage.view).score.total >= lesson.quota


def scored_after(name, *cells):
    lesson = base_content().lessons[name]
    digs = (Dig(parse_cell(lesson.drawn.grid, name)) for name in cells)
    return play(begin_lesson(base_content(), lesson), *digs)[0].view


def fought(name, moves):
    """A move is a cell to dig, or the cells of a chain joined by +, with a + after a lone one."""
    lesson, events = base_content().lessons[name], []
    voyage = begin_lesson(base_content(), lesson)
    for move in moves.split():
        cells = [parse_cell(lesson.drawn.grid, it) for it in move.split("+") if it]
        actions = [*map(Flag, cells), Fire(cells[0])] if "+" in move else [Dig(cells[0])]
        for action in actions:
            voyage, happened = play(voyage, action)
            events += happened
    return voyage.view, [it.haul for it in events if isinstance(it, FoeSunk)]


def test_firing_and_foes_come_straight_after_the_first_lesson():
    assert [bool(lesson.foes) for lesson in syllabus(base_content())[:3]] == [False, True, True]
    assert {base_content().foes[it].pace for it in base_content().lessons["fire"].foes} == {2}


def test_one_mine_sinks_the_first_foe_and_a_chain_the_other_two():
    assert len(fought("fire", "C3+")[1]) == 1
    view, hauls = fought("fire", "C3+ G2+G1+G3")
    assert (len(hauls), view.visit.goal_met) == (3, True)


def test_holding_pays_what_the_coach_says_and_only_that_reaches_the_quota():
    hasty, hauls = fought("hold", "C2+ E4 G2 I2 I1")
    assert (hauls, hasty.visit.cleared) == ([7 * 1], True)
    held, hauls = fought("hold", "E4 C2+D2+E2+F2")
    assert hauls == [7 * 4]
    assert tally_now(hasty).score.total < hasty.visit.score.quota <= tally_now(held).score.total
    assert fought("hold", "E4 G2 C2+D2+E2+F2")[1] == [6 * 4]


@pytest.mark.parametrize("moves", ["G4+ H4+", "I4 G4+H4"])
def test_a_keg_sinks_what_takes_two_plain_mines(moves):
    assert len(fought("keg", "D2+")[1]) == 1
    assert fought("keg", f"D2+ {moves}")[0].visit.sunk == 2


def test_the_patterns_are_those_that_the_coach_names():
    def found(*play):
        return [insight.pattern for insight in scored_after(*play).visit.score.found]

    assert found("one_two_one", "D3", "E2", "E3", "E4") == ["1-2-1"]
    assert found("insights", "C1", "B1") == ["1-1"]
    assert found("relics", "C1", "L1", "G1", "B1", "K1") == ["1-1", "1-1", "1-2-1"]
    assert len(waiting(scored_after("insights", "C1", "B1"))) == 1


def test_only_both_insights_reach_the_quota():
    score = scored_after("insights", "C1", "B1", "H1", "G1").visit.score
    assert score.haul * (score.wind - 1) < score.quota <= score.total


def test_the_relic_pays_more_for_the_order_that_the_coach_gives():
    coached, hasty = (scored_after("relics", *it.split()) for it in ("C1 L1 G1", "G1 C1 L1"))
    assert coached.visit.score.wind > hasty.visit.score.wind


def test_a_base_lesson_ignores_a_mods_mines_and_stats_until_its_script_is_changed():
    base = base_content()
    keg = base.mines["keg"].model_copy(update={"weight": 3})
    terms = base.voyage.model_copy(update={"stats": base.voyage.stats | {Stat.DIG_COST: 2}})
    modded = base.model_copy(update={"mines": base.mines | {"keg": keg}, "voyage": terms})
    moved = base.lessons["keg"].model_copy(update={"order": 1})
    played = begin_lesson(modded, moved).view.content
    assert (played.mines["keg"].weight, played.voyage.stats[Stat.DIG_COST]) == (2, 1)
    own = base.lessons["clues"].model_copy(update={"tools": (next(iter(base.tools)),)})
    assert begin_lesson(modded, own).view.content.voyage.stats[Stat.DIG_COST] == 2


def test_every_key_that_the_coach_names_exists(lesson):
    for prompt in (*lesson.before_goal, *lesson.after_goal):
        assert set(re.findall(r"\{(.*?)\}", prompt.say)) <= set(ACTIONS)
