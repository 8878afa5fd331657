import pytest

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.ashore.costs import Cost, hoist_cost, storm_countdown
from roguesweeper.campaign.state import Stop
from roguesweeper.campaign.turn_events import StrongboxReached
from roguesweeper.campaign.voyage import apply
from roguesweeper.engine.actions import Dig
from roguesweeper.engine.errors import Refused
from roguesweeper.packs.models.places import StopKind
from tests.voyages import ashore, at_stop, play, small_content

LEDGE = "L#....X *******"
REACH = Dig((0, 1))


def in_reach(tide, **fields):
    """With that much tide left, by a strongbox of 20 that takes 6 to hoist."""
    return play(ashore(LEDGE, tide=tide + 1, coins=0, **fields), REACH)[0]


def test_joining_a_strongbox_only_brings_it_in_reach():
    voyage, events = play(ashore(LEDGE, coins=0), REACH)
    assert StrongboxReached((0, 1)) in events
    assert voyage.view.coins == 0
    assert StrongboxReached((0, 1)) not in play(voyage, Dig((0, 2)))[1]


@pytest.mark.parametrize(
    ("tide", "cost", "countdown"),
    [
        (9, Cost(tide=6), 4),
        (3, Cost(tide=3, storm_digs=3), 1),
        (2, Cost(tide=2, hull=1, storm_digs=4), 4),
        (0, Cost(hull=1, storm_digs=6), 2),
    ],
)
def test_what_the_tide_cannot_pay_for_a_hoist_the_storm_counts(tide, cost, countdown):
    before = in_reach(tide)
    assert hoist_cost(before.view, before.view.visit.strongbox) == cost
    after = apply(before, do.Hoist())[0].view
    assert (after.coins, after.hull, after.visit.tide) == (20, 8 - cost.hull, tide - cost.tide)
    assert storm_countdown(after) == countdown


def test_a_hoist_can_bring_several_waves():
    voyage, _ = play(in_reach(0), Dig((0, 2)), Dig((0, 3)), do.Hoist())
    assert voyage.view.hull == 6


@pytest.mark.parametrize(
    ("voyage", "reason"),
    [
        (ashore(LEDGE), "must first join"),
        (in_reach(0, hull=1), "would sink"),
        (play(in_reach(9), do.Hoist())[0], "no strongbox"),
    ],
)
def test_a_hoist_is_refused_with_its_reason(voyage, reason):
    with pytest.raises(Refused, match=reason):
        apply(voyage, do.Hoist())


def test_a_hook_brings_a_strongbox_in_reach_without_a_path():
    voyage = ashore("L*#.X *****", tools={"grapnel": 1}, coins=0)
    hooked, _ = play(voyage, do.UseTool("grapnel", (0, 0)))
    assert hooked.view.coins == 0
    assert apply(hooked, do.Hoist())[0].view.coins == 20


def test_the_richest_and_farthest_chest_is_the_strongbox():
    content = small_content("""
        [islands.vault]
        name = "Vault"
        goal = "crossing"
        chests = [30, 3]
        strongbox = 9
    """)
    chests = at_stop(Stop(StopKind.ISLAND, "vault"), content).view.visit.chests
    assert [(chest.worth, chest.heft) for chest in chests] == [(3, 0), (30, 9)]


def test_a_sweep_has_no_tide_to_hoist_with():
    with pytest.raises(ValueError, match="a goal with a tide"):
        small_content('[islands.vault]\nname = "Vault"\ngoal = "sweep"\nstrongbox = 9')
