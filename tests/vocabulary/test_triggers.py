"""When reactions fire, how often they may, and when tools refill."""

from dataclasses import replace

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.state import Phase
from roguesweeper.campaign.voyage import start
from roguesweeper.engine.actions import Dig
from tests.vocabulary.scenes import (
    BOSS,
    EVENT,
    HIT,
    ISLE,
    PORT,
    WALK,
    after,
    arrived,
    doing,
    game,
    island,
    noted,
    noted_by_each,
    noting,
)
from tests.vocabulary.words import covers, each
from tests.voyages import changed, play_until

SHORT = {"drawing": "L$X. ****"}
TO_THE_END = [*WALK[:3], do.Sail()]


@each(
    "Trigger",
    ("trigger", "scene", "actions", "fires"),
    [
        ("dig", {}, [WALK[0], HIT], [1, 0]),
        ("hit", {}, [WALK[0], HIT], [0, 1]),
        ("tool", {"tools": {"powder": 1}}, [WALK[0], do.UseTool("powder", (0, 4))], [0, 1]),
        ("chest", SHORT, TO_THE_END, [1, 0, 0, 0]),
        ("goal", SHORT, TO_THE_END, [0, 1, 0, 0]),
        ("clear", SHORT, TO_THE_END, [0, 0, 1, 0]),
        ("sail", SHORT, TO_THE_END, [0, 0, 0, 1]),
        ("sail", SHORT, [WALK[0], do.Sail()], [0, 0]),
        ("sea", SHORT, TO_THE_END, [0, 0, 0, 0]),
        ("sea", SHORT | {"boss": True}, [*TO_THE_END, do.Decline()], [0, 0, 0, 0, 1]),
        ("storm", {"tide": 2}, WALK[:3], [0, 1, 0]),
        ("wave", {"tide": 1}, WALK[:6], [0, 0, 0, 0, 1, 0]),
        ("sinking", {"hull": 2, "tide": 20}, [HIT, Dig((1, 1))], [0, 1]),
    ],
)
def test_how_often_each_action_ashore_fires_a_trigger(trigger, scene, actions, fires):
    assert noted_by_each(island(relic=noting(trigger), **scene), *actions) == fires


@each(
    "Trigger",
    ("trigger", "fires"),
    [("land", [1, 0, 0]), ("port", [0, 1, 0]), ("event", [0, 0, 1])],
)
def test_which_arrival_fires_a_trigger(trigger, fires):
    assert [noted(arrived(stop, noting(trigger)).view) for stop in (ISLE, PORT, EVENT)] == fires


@covers("Trigger", "buy")
def test_buying_fires_and_other_trade_does_not():
    voyage = arrived(PORT, noting("buy"), coins=200, hull=5)
    ware = voyage.view.port.wares[0]
    assert noted_by_each(voyage, do.Mend(), do.Buy(ware), do.Sell(ware)) == [0, 1, 0]


@each("Limit.per", ("span", "fires"), [("island", 8), ("sea", 4), ("voyage", 2)])
def test_a_limit_over_two_seas_of_two_islands(span, fires):
    content = game(noting("dig", more=f'limit = {{ times = 2, per = "{span}" }}'))
    chart = ((replace(ISLE, onward=(0,)),), (BOSS,))
    voyage = changed(start(content, "test", charts=(chart, chart)), relics=("charm",))
    assert noted(play_until(voyage, Phase.ENDED).view) == fires


@each(
    "Tool.refill",
    ("refill", "expected"),
    [("island", [2, 2, 0]), ("port", [0, 2, 0]), ("sea", [0, 0, 2]), ("never", [0, 0, 0])],
)
def test_the_charges_of_a_spent_tool_on_an_island_in_port_and_in_a_new_sea(refill, expected):
    tool = f'refill = "{refill}"\n' + doing('{ effect = "moor" }')
    spent = {"tool": tool, "tools": {"gadget": 0}}
    views = [arrived(stop, **spent).view for stop in (ISLE, PORT)]
    views.append(after(island(**SHORT, boss=True, **spent), *TO_THE_END, do.Decline()))
    assert [view.tools["gadget"] for view in views] == expected
