"""What the chart tells of the stops ahead, and what it keeps to itself."""

from dataclasses import replace

import pytest

from roguesweeper.campaign.state import Stop
from roguesweeper.campaign.voyage import start
from roguesweeper.packs.library import base_content
from roguesweeper.packs.models.places import StopKind
from tests.ui.voyage.sailing import aboard, words
from tests.voyages import changed

CONTENT = base_content()
SIZES = [(80, 24), (120, 40)]


def before(*stops):
    """On a chart as long as the longest, whose every step holds these stops."""
    voyage = start(CONTENT, "gull")
    step = tuple(replace(stop, onward=(0,)) for stop in stops)
    return changed(voyage, charts=((*[step] * 6, voyage.view.chart[-1]),), altered_chart=None)


def read(player):
    return words(player).replace("\N{NO-BREAK SPACE}", " ")


@pytest.mark.parametrize("size", SIZES)
def test_an_elite_is_marked_and_its_foes_and_prize_are_stated(size):
    island = next(iter(CONTENT.islands))
    stop = Stop(StopKind.ISLAND, island, foes=("raider", "boarder", "raider"), elite=True)
    with aboard(before(stop), size=size) as player:
        sign = CONTENT.islands[island].goal.rules.sign
        for fact in (f"!{sign}!", "Elite:", "rare relics", "Raider ×2", "Boarder"):
            assert fact in read(player)


def test_an_event_is_not_named_before_it_is_met():
    name, event = next(iter(CONTENT.events.items()))
    voyage = before(Stop(StopKind.EVENT, name))
    with aboard(voyage, size=(120, 40)) as player:
        assert event.name not in read(player)
        assert event.text[:20] not in read(player)
        player.press("i")
        assert event.name not in read(player)
    with aboard(changed(voyage, path=(0,)), size=(120, 40)) as player:
        player.press("left")
        assert event.name in read(player)


def test_long_names_are_whole_and_a_tool_that_will_refill_is_full():
    longest = sorted(CONTENT.islands, key=lambda it: len(CONTENT.islands[it].name))[-3:]
    voyage = before(*(Stop(StopKind.ISLAND, island) for island in longest))
    tool = next(name for name, it in CONTENT.tools.items() if it.refill == "island")
    with aboard(changed(voyage, tools={tool: 0}), size=(120, 40)) as player:
        assert "…" not in "".join(player.lines()[:27])
        (line,) = (line for line in player.lines() if CONTENT.tools[tool].name in line)
        assert line.rstrip().endswith("●")
