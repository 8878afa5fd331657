"""The words of firing, and what a kind of foe can be."""

from dataclasses import replace

import pytest
from pydantic import ValidationError

from roguesweeper.campaign.actions import Fire
from roguesweeper.campaign.ashore.costs import dig_cost
from roguesweeper.campaign.ashore.foes import threats
from roguesweeper.campaign.ashore.preview import preview
from roguesweeper.campaign.powers.tolls import Loss
from roguesweeper.engine.actions import Dig
from roguesweeper.foes.paths import through
from roguesweeper.packs.terms import Goal
from tests.fighting import CHAIN, KEG, LONE, WAITS, foe, on_the_range, steps
from tests.vocabulary.scenes import ISLE, after, arrived, game, noted, noting
from tests.vocabulary.words import covers, each
from tests.voyages import play

FLEET = (("raider", 2), ("boarder", 4), ("ironclad", 6), ("raider", 10))
IRONCLAD = foe("ironclad", "pips = 2")


def fought(relic):
    """A chain of three sinks two foes and wounds a third, and then a fourth arrives."""
    return after(on_the_range(*FLEET, extra=IRONCLAD, relic=relic), WAITS[0], *CHAIN)


@each(
    "Trigger",
    ("trigger", "times"),
    [("fire", 1), ("blast", 3), ("foe_hit", 1), ("foe_sunk", 2), ("foe_arrives", 1)],
)
def test_a_relic_answers_a_moment_of_a_fight(trigger, times):
    assert noted(fought(noting(trigger))) == times


@each(
    "Measure",
    ("measure", "trigger", "total"),
    [
        ("fires", "fire", 1),
        ("craters", "fire", 3),
        ("longest_chain", "foe_arrives", 3),
        ("foes", "fire", 2),
        ("foes_sunk", "fire", 2),
        ("voyage_sunk", "fire", 2),
        ("foes_arrived", "foe_arrives", 1),
        ("chain", "blast", 9),
        ("volley", "fire", 2),
        ("steps_left", "foe_sunk", 9 + 7),
    ],
)
def test_a_measure_of_a_fight_reads_its_number(measure, trigger, total):
    assert noted(fought(noting(trigger, f'{{ per = "{measure}" }}'))) == total


@each(
    "Stat",
    ("stat", "read", "usual", "raised"),
    [
        ("fire_cost", lambda visit: visit.tide, 18, 17),
        ("blast_force", lambda visit: visit.sunk, 2, 3),
        ("blast_haul", lambda visit: visit.score.haul, 52, 55),
        ("sinking_haul", lambda visit: visit.score.haul, 52, 54),
        ("volley_wind", lambda visit: visit.score.wind, 3, 4),
    ],
)
def test_a_modifier_changes_a_number_of_a_fight(stat, read, usual, raised):
    assert read(fought("").visit) == usual
    assert read(fought(f'modifiers = [{{ stat = "{stat}", add = 1 }}]').visit) == raised


@covers("check", "foe")
def test_a_relic_can_wait_for_one_kind_of_foe():
    assert (
        noted(fought(noting("foe_sunk", 1, 'if = [{ check = "foe", kinds = ["boarder"] }]'))) == 1
    )


@each("Ground", ("ground", "cell"), [("by_crater", (1, 2)), ("on_path", (0, 7))])
def test_a_dig_can_be_told_by_what_the_fight_has_made_of_its_cell(ground, cell):
    relic = noting("dig", 1, f'if = [{{ check = "cell", is = "{ground}" }}]')
    voyage = play(on_the_range(("raider", 6), relic=relic), Fire(LONE))[0]
    assert [noted(after(voyage, Dig(it))) for it in (cell, (0, 4))] == [1, 0]


@covers("check", "near_foe")
def test_a_foes_modifiers_hold_while_it_is_on_the_board():
    near = '{ check = "near_foe", kinds = ["squid"] }'
    squid = foe("squid", f'modifiers = [{{ stat = "dig_cost", add = 1, if = [{near}] }}]')
    voyage = on_the_range(("squid", 1), ("raider", 6), extra=squid)
    assert [dig_cost(voyage.view, (0, column)).tide for column in (0, 2, 3, 6)] == [2, 2, 1, 1]
    assert dig_cost(after(voyage, Fire(LONE)), (0, 0)).tide == 1


def test_a_short_chain_does_an_armoured_foe_no_harm():
    voyage = on_the_range(("hulk", 2), extra=foe("hulk", "least_chain = 3"))
    assert [after(voyage, *moves).visit.sunk for moves in ([Fire(LONE)], CHAIN)] == [0, 1]


def test_what_a_foe_splits_into_outlives_the_chain_that_sank_it():
    raft = foe("raft", 'splits_into = ["raider", "raider"]\non_sunk = [{ effect = "gain_coins" }]')
    view = after(on_the_range(("raft", 4), extra=raft), *CHAIN)
    assert (steps(view), view.visit.sunk, view.coins) == ([4, 3], 1, 1)


def test_a_friend_pays_on_arriving_and_costs_wind_if_a_blast_sinks_it():
    friend = foe("friend", 'friend = true\non_arrival = [{ effect = "gain_wind", amount = 3 }]')
    voyage = play(on_the_range(("friend", 10), ("friend", 0), extra=friend), *WAITS[:2])[0]
    assert (voyage.view.visit.score.wind, voyage.view.visit.arrived) == (4, 0)
    assert preview(voyage.view, LONE).wind == -2
    view = after(voyage, Fire(LONE))
    assert (view.visit.score.wind, view.visit.score.haul, view.visit.sunk) == (2, 3, 0)


def test_a_body_is_hit_once_by_each_mine_that_reaches_any_of_it():
    whale = foe("whale", 'pips = 9\nbody = ["oxx"]')
    assert after(on_the_range(("whale", 1), extra=whale), *CHAIN).visit.fleet.foes[0].pips == 7


def test_a_foe_goes_through_its_acts_and_their_cost_is_foretold():
    acts = '{ sends = "raider" }, { do = [{ effect = "lose_tide", amount = 3 }] }, { steps = 2 }'
    voyage = on_the_range(("chief", 1), extra=foe("chief", f"pace = 1\nacts = [{acts}]"))
    voyage = play(voyage, WAITS[0])[0]
    assert [dict(it.toll) for it in threats(voyage.view)] == [{Loss.TIDE: 3}]
    view = after(voyage, *WAITS[1:3])
    assert (steps(view), view.visit.tide) == ([3, 2], 20 - 3 - 3)


@each(
    "Side",
    ("side", "cell"),
    [("north", (2, 8)), ("south", (0, 8)), ("east", (1, 7)), ("west", (1, 9))],
)
def test_a_shield_turns_the_mines_that_lie_to_its_side(side, cell):
    turtle = foe("turtle", f'pace = 9\nacts = [{{ shields = "{side}" }}, {{ steps = 1 }}]')

    def is_sunk_at(place):
        voyage = on_the_range(("turtle", 0), extra=turtle, path=through([place, (3, place[1])]))
        return after(voyage, *WAITS[:9], Fire(KEG)).visit.sunk

    assert (is_sunk_at(cell), is_sunk_at((2 - cell[0], 16 - cell[1]))) == (0, 1)


def test_a_foe_that_has_dived_is_out_of_reach_until_its_next_act():
    diver = foe("diver", "acts = [{ dives = true }, { steps = 1 }]")
    voyage = on_the_range(("diver", 0), extra=diver)
    sunk = [after(voyage, *WAITS[:moves], Fire(LONE)).visit.sunk for moves in range(5)]
    assert sunk == [1, 1, 0, 0, 1]


@pytest.mark.parametrize(("mends", "pips"), [(1, 4), (9, 6)])
def test_a_foe_mends_no_more_pips_than_it_has_lost(mends, pips):
    troll = foe("troll", f"pips = 6\npace = 1\nacts = [{{ steps = 1, mends = {mends} }}]")
    (left,) = after(on_the_range(("troll", 4), extra=troll), *CHAIN).visit.fleet.foes
    assert left.pips == pips


def test_a_chain_that_is_too_long_does_no_harm():
    voyage = on_the_range(("wisp", 3), extra=foe("wisp", "most_chain = 1"))
    assert (after(voyage, *CHAIN).visit.sunk, after(voyage, CHAIN[-1]).visit.sunk) == (0, 1)


@each("FoeAim", ("aim",), [("chest",), ("cache",), ("coast",), ("boat",)])
def test_a_foe_is_dealt_a_path_from_the_water_to_its_aim(aim):
    isle = '[islands.raided]\nname = "I"\nwidth = 12\nheight = 8\ngoal = "salvage"\nfoes = ["x"]\n'
    extra = foe("x", f'aim = "{aim}"') + isle
    stop = replace(ISLE, entry="raided", foes=("x",))
    visit, board = arrived(stop, extra=extra).view.ashore()
    (path,) = (it.path for it in visit.fleet.foes)
    assert path[0] not in board.grid
    assert {
        "chest": path[-1] in [chest.cell for chest in visit.chests],
        "cache": path[-1] in board.grid.cells(visit.targets),
        "coast": path[-1] not in board.grid,
        "boat": path[-1] == visit.landing,
    }[aim]


@covers("Goal", "battle")
def test_a_battle_is_won_when_the_last_harmful_foe_sinks():
    friend = foe("friend", "friend = true")
    voyage = on_the_range(
        ("raider", 0), ("raider", 4), ("friend", 8), extra=friend, goal=Goal.BATTLE
    )
    assert not after(voyage, Fire(LONE)).visit.goal_met
    assert after(voyage, Fire(LONE), *CHAIN).visit.goal_met


@pytest.mark.parametrize(
    ("extra", "cause"),
    [
        (foe("x", 'on_sunk = [{ effect = "damage" }]'), "a cost must be known"),
        (foe("x", "keeps_to_water = true"), "keeps to the water needs"),
        (foe("x", 'acts = [{ shields = "north" }]'), "would never move"),
        (foe("x", "acts = [{ steps = 1, dives = true }]"), "never come up"),
        (foe("x", "least_chain = 3\nmost_chain = 2"), "nothing could harm it"),
        (foe("x", "shortest_path = 12"), "above longest_path"),
        ('[islands.b]\nname = "B"\ngoal = "battle"\npar = 9', "needs foes"),
        (foe("x", 'reactions = [{ on = "blast", do = [{ effect = "damage" }] }]'), "must be known"),
    ],
)
def test_a_foe_that_could_not_be_played_fairly_is_refused(extra, cause):
    with pytest.raises(ValidationError, match=cause):
        game(extra=extra)
