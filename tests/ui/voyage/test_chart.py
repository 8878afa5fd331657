"""What the chart tells of the stops ahead, and what it keeps to itself."""

from dataclasses import replace

import pytest

from roguesweeper.campaign.powers.uses import uses_left
from roguesweeper.campaign.score import IslandResult
from roguesweeper.campaign.state import Stop
from roguesweeper.campaign.turn_events import Source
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


def test_a_relics_uses_on_the_last_island_are_not_held_against_the_next():
    relic = "war_drum"
    limits = [reaction.limit.times for reaction in CONTENT.relics[relic].reactions]
    spent = {f"island relics.{relic} {number}": times for number, times in enumerate(limits)}
    voyage = changed(start(CONTENT, "gull"), relics=(relic,), uses=spent)
    assert not uses_left(
        voyage.view, Source("relics", relic), 0, CONTENT.relics[relic].reactions[0]
    )
    with aboard(voyage, size=(120, 40)) as player:
        assert ", ".join(f"{times} left" for times in limits) in read(player)


@pytest.mark.parametrize("rule", ["riptide", "chequer"])
def test_a_rule_is_whole_in_the_smallest_window(rule):
    stop = Stop(StopKind.ISLAND, "coopers_bay", rule=rule, foes=("raider",))
    with aboard(changed(before(stop), path=(0,)), size=(80, 24)) as player:
        assert CONTENT.rules[rule].describe(CONTENT) in read(player)


def test_an_island_left_before_its_goal_gets_no_tick():
    voyage = before(Stop(StopKind.ISLAND, "sandbar"))
    results = tuple(IslandResult(0, "Sandbar", False, met, *[0] * 6) for met in (False, True))
    record = replace(voyage.view.record, islands=results)
    with aboard(changed(voyage, path=(0, 0), record=record)) as player:
        (missed,), (met,) = (
            [line.index(sign) for line in player.lines() if sign in line] for sign in "✗✓"
        )
        assert missed < met


def test_the_keys_for_looking_round_are_offered_only_where_there_is_a_choice():
    island = Stop(StopKind.ISLAND, "sandbar")
    with aboard(before(island), size=(120, 40)) as player:
        assert "look ahead" in player.lines()[-1]
        assert "other route" not in player.lines()[-1]
    with aboard(changed(before(island), path=(0,) * 6), size=(120, 40)) as player:
        assert "look ahead" not in player.lines()[-1]
