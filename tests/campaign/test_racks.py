"""No rack holds more than its slots, and no rescue is used up for nothing."""

import pytest

from roguesweeper.campaign import actions as do
from roguesweeper.campaign import racks
from roguesweeper.campaign.items import Item
from roguesweeper.engine.errors import Refused
from tests.vocabulary.scenes import HIT, PORT, after, aim, arrived, doing, island
from tests.vocabulary.scored import relic
from tests.voyages import changed

SPARES = tuple(f"spare{number}" for number in range(6))
RELICS = "".join(map(relic, SPARES))
RELICS += relic("locker", 'modifiers = [{ stat = "relic_slots", add = 2 }]')
RELICS += relic("ballast", 'modifiers = [{ stat = "relic_slots", add = -1 }]')
LOCKER = Item("relics", "locker")


def test_a_relic_whose_slots_are_in_use_cannot_be_sold_or_swapped():
    docked = arrived(PORT, extra=RELICS, relics=("locker", *SPARES), coins=99)
    offered = changed(docked, offers=((Item("relics", "tide_glass"),),))
    for voyage, action in (
        (docked, do.Sell(LOCKER)),
        (offered, do.Take(Item("relics", "tide_glass"), "locker")),
    ):
        with pytest.raises(Refused, match="Without Locker the rest would not fit"):
            after(voyage, action)
    sales = [do.Sell(Item("relics", SPARES[0])), do.Sell(LOCKER)]
    assert after(docked, *sales).relics == SPARES[1:]


def test_a_relic_that_takes_a_slot_away_needs_room_for_that_too():
    ballast = Item("relics", "ballast")
    offered = changed(arrived(PORT, extra=RELICS, relics=SPARES[:4]), offers=((ballast,),))
    assert racks.needs_room(offered.view, ballast)
    with pytest.raises(Refused, match="no room"):
        after(offered, do.Take(ballast))
    assert len(after(offered, do.Take(ballast, SPARES[0])).relics) == 4


def test_an_effect_passes_over_a_relic_whose_slots_are_in_use():
    tool = doing('{ effect = "lose_relic", which = "first" }', '{ effect = "gain_coins" }')
    voyage = island(tool=tool, extra=RELICS, relics=("locker", *SPARES))
    assert after(voyage, aim((0, 0))).relics == ("locker", *SPARES[1:])


@pytest.mark.parametrize("second", ['repeats = "previous"', None])
def test_one_rescue_is_used_for_one_sinking(second):
    rescue = '[{ effect = "repair", amount = 4 }, { effect = "lose_relic", which = "this" }]'
    powers = f'reactions = [{{ on = "sinking", do = {rescue} }}]'
    extra = relic("keel", powers) + relic("conch", second or powers)
    view = after(island(extra=extra, relics=("keel", "conch"), hull=1), HIT)
    assert (view.hull, view.relics) == (4, ("conch",))
