from dataclasses import replace

import pytest

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.ashore.departure import departure
from roguesweeper.campaign.record import Total
from roguesweeper.campaign.state import Status, Stop
from roguesweeper.campaign.turn_events import Arrived, CoinsChanged, Reason
from roguesweeper.campaign.voyage import start
from roguesweeper.engine.actions import Dig
from roguesweeper.engine.errors import BadInput
from roguesweeper.packs.models.places import StopKind
from roguesweeper.packs.terms import Goal
from roguesweeper.session import Session
from roguesweeper.solver.grading.insights import Insights
from roguesweeper.storage.snapshot.reading import read_snapshot
from tests.saving import reloaded, text_of
from tests.voyages import careful_action, changed, play, small_content

HYDRA = """
[voyage]

[seas.shallows]
name = "The Shallows"
steps = [["port"]]
quota = 10

[bosses.hydra]
name = "Hydra"
width = 10
height = 8
goal = "crossing"
score = 100
coins = 30
reactions = [{ on = "land", do = [{ effect = "count", counter = "head" }], limit = {} }]

[[bosses.hydra.stages]]
name = "Second Head"
width = 9
height = 7
goal = "%s"
marks = 1
mines = ["keg"]
rule = "fog"
score = 100
reactions = [{ on = "land", do = [{ effect = "count", counter = "neck" }], limit = {} }]
"""


def landed(second_goal="hunt"):
    charts = (((Stop(StopKind.BOSS, "hydra"),),),)
    voyage = start(small_content(HYDRA % second_goal), "gull", charts=charts)
    return play(voyage, do.Travel(0))[0]


def at_goal(voyage):
    while not voyage.view.visit.goal_met:
        voyage, _ = play(voyage, careful_action(voyage.view))
    return voyage


def with_tide(voyage, tide):
    return changed(voyage, visit=replace(voyage.view.visit, tide=tide))


def test_the_next_stage_has_its_own_board_goal_mines_rule_and_twist():
    voyage, events = play(at_goal(landed()), do.Sail())
    view = voyage.view
    assert Arrived(view.stop) in events
    assert (view.stage, view.visit.goal, view.visit.goal_met) == (1, Goal.HUNT, False)
    assert (view.board.width, view.stop.mines, view.stop.rule) == (9, ("keg",), "fog")
    assert view.counters == {"head": 1, "neck": 1}


def test_the_score_the_quota_the_hits_and_spare_tide_carry_over():
    first = landed()
    first, _ = play(first, Dig(first.board.grid.cells(first.board.layout.mines)[0]))
    first = at_goal(with_tide(first, 99))
    lean, rich = (play(with_tide(first, tide), do.Sail())[0].view for tide in (0, 7))
    assert rich.visit.tide == lean.visit.tide + 7
    assert rich.visit.score == replace(first.view.visit.score, insights=Insights.of(rich.board))
    assert (rich.hits, rich.coins, rich.hull) == (1, first.view.coins, first.view.hull)
    # Twice the haul times twice the wind, at a tenth.
    assert rich.visit.score.quota == 40


def test_a_stage_without_a_tide_turns_spare_tide_into_coins():
    first = with_tide(at_goal(landed("sweep")), 7)
    assert departure(first.view).coins == 7
    assert play(first, do.Sail())[0].view.coins == first.view.coins + 7


def test_the_boss_pays_and_is_counted_once_after_its_last_stage():
    first = at_goal(landed())
    assert departure(first.view).coins == 0
    second = at_goal(play(first, do.Sail())[0])
    won, events = play(second, do.Sail())
    view = won.view
    assert view.status is Status.WON
    assert CoinsChanged(30, Reason.GOAL) in events
    assert [view.record.totals[it] for it in (Total.ISLANDS, Total.GOALS, Total.BOSSES)] == [1] * 3
    assert [(it.name, it.digs) for it in view.record.islands] == [
        ("Hydra", view.record.totals[Total.DIGS])
    ]


def test_turning_from_a_later_stage_ends_the_voyage():
    assert play(at_goal(landed()), do.Sail(), do.Sail())[0].view.status is Status.SUNK


def test_a_stage_is_dealt_from_the_seed_and_saved_mid_way():
    first = at_goal(landed())
    second = play(first, do.Sail())[0]
    assert play(reloaded(with_tide(first, 0)), do.Sail())[0].board == second.board
    assert reloaded(second) == second
    with pytest.raises(BadInput, match="not so many stages"):
        read_snapshot(text_of(second).replace("stage = 1", "stage = 2").encode())


def test_the_cursor_moves_to_the_new_landing():
    with Session.unsaved(at_goal(landed())) as session:
        session.cursor = (7, 9)
        session.act(do.Sail())
        assert session.cursor == session.view.visit.landing
