from dataclasses import replace

import pytest

from roguesweeper.campaign.turn_events import FoeSunk
from roguesweeper.campaign.voyage import apply
from roguesweeper.foes.paths import through
from roguesweeper.packs.terms import Goal
from roguesweeper.simulation.captains import STYLES, Captain
from roguesweeper.simulation.stop_log import StopLogger
from tests.fighting import foe, on_the_range, with_foes
from tests.voyages import changed

FRIEND = foe("castaway", "friend = true\npace = 9")
BRUTE = foe("brute", 'pips = 3\non_arrival = [{ effect = "damage" }]')


def played(voyage, name="expert"):
    """The foes' sinkings, and the log of the island."""
    captain, logger, sinkings = Captain(STYLES[name], "test"), StopLogger(), []
    while not logger.stops:
        before = voyage.view
        voyage, events = apply(voyage, captain.choose(before))
        logger.note(before, voyage.view, events)
        sinkings += [event for event in events if isinstance(event, FoeSunk)]
    return sinkings, logger.stops[0]


def columns(sinkings):
    return [event.blow.foe.cell[1] for event in sinkings]


def test_the_expert_holds_for_the_long_chain_and_the_habits_fire_first_and_last():
    voyage = on_the_range(("boarder", 0), tools={}, tide=30, path=through([(2, 0), (2, 9)]))
    (expert,), (hasty,), (camper,) = (played(voyage, it)[0] for it in ("expert", "hasty", "camper"))
    assert columns([hasty, expert, camper]) == [0, 2, 8]
    assert expert.haul == 7 * 3 > hasty.haul > camper.haul


@pytest.mark.parametrize("name", ["expert", "hasty", "camper"])
def test_no_blast_touches_a_friend(name):
    voyage = on_the_range(("boarder", 3), ("castaway", 3), extra=FRIEND, tools={})
    assert [event.blow.foe.kind.id for event in played(voyage, name)[0]] == ["boarder"]


def test_a_foe_of_three_pips_is_wounded_and_then_sunk():
    voyage = on_the_range(("brute", 5), extra=BRUTE, tools={})
    assert played(voyage)[1].result.sunk == 1


def test_in_a_battle_no_chain_is_spent_that_the_next_foe_needs():
    lone, path = foe("lone", "pips = 3\nmost_chain = 1"), through([(0, 0), (0, 7)])
    battle = {"extra": lone, "tools": {}, "goal": Goal.BATTLE, "tide": 30, "path": path}
    sinkings, log = played(on_the_range(("raider", 3), ("lone", 1), **battle))
    assert [(it.blow.foe.kind.id, it.chain) for it in sinkings] == [("raider", 1), ("lone", 1)]
    assert log.arrived == 0


def test_a_boat_whose_goal_is_met_sails_before_a_foe_that_it_cannot_stop_arrives():
    voyage = on_the_range(("boarder", 0), tools={}, path=through([(3, 3), (3, 0)]), hull=3)
    short_of_quota = replace(voyage.view.visit.score, quota=10)
    voyage = changed(voyage, visit=replace(voyage.view.visit, goal_met=True, score=short_of_quota))
    (_, log), (_, in_peace) = played(voyage), played(with_foes(voyage))
    assert log.moves == 5 < in_peace.moves
    assert log.arrived == 0


def test_the_log_counts_foes_mines_and_sinkings_near_the_landing():
    voyage = on_the_range(("boarder", 0), ("raider", 7), tools={}, path=through([(2, 0), (2, 12)]))
    sinkings, log = played(voyage, "hasty")
    assert sorted(columns(sinkings)) == [0, 7]
    assert (log.foes, log.result.sunk, log.sunk_near, log.arrived) == (2, 2, 1, 0)
    assert log.fired >= log.result.fires >= 2
    assert (log.moves, log.in_storm) == (log.result.digs + log.result.fires, 0)


def test_a_tool_that_strikes_is_judged_by_rehearsing_it():
    gun = """
        [tools.gun]
        name = "Gun"
        price = 30
        family = "gun"
        aim = "any"
        refill = "island"
        do = [{ effect = "strike" }]
    """
    path = through([(3, 3), (3, 0)])
    voyage = on_the_range(("boarder", 0), extra=gun, tools={"gun": 1}, path=path)
    assert played(voyage)[1].result.sunk == 1
