"""Each stat, as the number that play shows without a modifier and with one."""

from contextlib import suppress
from dataclasses import replace

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.items import Item
from roguesweeper.campaign.state import Port
from roguesweeper.engine.errors import Refused
from tests.vocabulary.scenes import BOSS, HIT, ISLE, PORT, WALK, after, arrived, island
from tests.vocabulary.words import each
from tests.voyages import changed, play

WARES = (Item("relics", "holystone"), Item("tools", "sextant"))
RELICS = ("cork_keel", "last_light", "work_song", "slow_match", "tide_glass", "field_notes")


def ashore(read, *actions, **scene):
    return lambda relic: read(after(island(relic=relic, **scene), *actions))


def arriving(stop, read, **scene):
    return lambda relic: read(arrived(stop, relic, **scene).view)


def trading(read, *actions, **scene):
    def measured(relic):
        voyage = changed(arrived(PORT, relic, coins=100, **scene), port=Port(WARES))
        return read(after(voyage, *actions))

    return measured


def held_after_buying_all(rack, names):
    def measured(relic):
        wares = tuple(Item(rack, name) for name in names)
        voyage = changed(arrived(PORT, relic, coins=999), port=Port(wares))
        for ware in wares:
            with suppress(Refused):
                voyage, _ = play(voyage, do.Buy(ware))
        return len(voyage.view.held(rack))

    return measured


def coins(view):
    return view.coins


def hull(view):
    return view.hull


def tide(view):
    return view.visit.tide


def tide_over(percent):
    """What the landing's tide is above that share of par, rounded up."""
    return lambda view: view.visit.tide - -(-view.visit.par * percent // 100)


def pars_over(percent):
    return lambda view: tide_over(percent)(view) / view.visit.par


def wares(rack):
    return lambda view: sum(ware.rack == rack for ware in view.port.wares)


def opened(view):
    return view.board.opened.bit_count()


def kegs(view):
    return view.board.setup.stocks[1].count


SAIL = [*WALK, do.Sail()]
MENDS = [do.Mend(), do.Mend()]
HEALING = {"relics": ("charm", "holystone"), "hull": 7}


@each(
    "Stat",
    ("stat", "add", "scene", "without", "modified"),
    [
        ("max_hull", 1, ashore(hull, *WALK, **HEALING), 8, 9),
        ("relic_slots", 1, held_after_buying_all("relics", RELICS), 5, 6),
        ("tool_slots", -1, held_after_buying_all("tools", ("powder", "sextant", "grapnel")), 3, 2),
        ("tool_charges", 2, trading(lambda view: view.tools["sextant"], do.Buy(WARES[1])), 2, 4),
        ("tool_reach", 1, ashore(opened, do.UseTool("powder", (0, 4)), tools={"powder": 1}), 4, 6),
        ("slack", 100, arriving(ISLE, pars_over(160)), 0, 1),
        ("boss_slack", 100, arriving(BOSS, pars_over(140)), 0, 1),
        ("tide", 3, arriving(ISLE, tide_over(160)), 0, 3),
        ("dig_cost", 2, ashore(tide, WALK[0]), 9, 7),
        ("storm_interval", -2, ashore(hull, *WALK[:8], tide=0), 6, 4),
        ("hit_hull", 2, ashore(hull, HIT), 7, 5),
        ("hit_tide", 2, ashore(tide, HIT), 5, 3),
        ("desertion", 2, ashore(hull, do.Sail()), 5, 3),
        ("chest_pay", 2, ashore(coins, *WALK[:7]), 6, 8),
        ("spare_tide_pay", 2, ashore(coins, *SAIL), 17, 19),
        ("goal_pay", 3, ashore(coins, *SAIL), 17, 20),
        ("relic_price", -5, trading(coins, do.Buy(WARES[0])), 50, 55),
        ("tool_price", -5, trading(coins, do.Buy(WARES[1])), 70, 75),
        ("repair_price", -3, trading(coins, *MENDS, hull=5), 80, 86),
        ("reroll_price", -2, trading(coins, do.Reroll(), do.Reroll()), 84, 88),
        ("buyback", 20, trading(coins, do.Sell(Item("relics", "charm"))), 125, 135),
        ("port_relics", 1, arriving(PORT, wares("relics")), 3, 4),
        ("port_tools", -1, arriving(PORT, wares("tools")), 2, 1),
        ("mine_percent", 5, arriving(ISLE, lambda view: view.board.mines), 12, 16),
        ("special_mines", 1, arriving(replace(ISLE, mines=("keg",)), kegs), 2, 3),
    ],
)
def test_a_stat(stat, add, scene, without, modified):
    assert scene("modifiers = []") == without
    assert scene(f'modifiers = [{{ stat = "{stat}", add = {add} }}]') == modified
