"""Which passages of the story fit a voyage, with their blanks filled from what it did."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from roguesweeper.campaign.powers.stats import max_hull, situation
from roguesweeper.campaign.record import Total
from roguesweeper.campaign.state import Stop, VoyageView
from roguesweeper.engine.english import agree, counted, number
from roguesweeper.engine.figures import in_short
from roguesweeper.engine.random import Rng
from roguesweeper.packs.models.content import Content
from roguesweeper.packs.models.places import StopKind
from roguesweeper.packs.models.story import Passage, filled_in


class ToldPassage(NamedTuple):
    text: str
    passage: Passage


def opening(view: VoyageView) -> list[ToldPassage]:
    return _told(view, view.content.story.opening)


def port_talk(view: VoyageView) -> list[ToldPassage]:
    """Nothing before the last port of a sea, so that no line is heard twice."""
    ahead = (stop for step in view.chart[len(view.path) :] for stop in step)
    if view.mode.open_sea or any(stop.kind is StopKind.PORT for stop in ahead):
        return []
    return _told(view, view.content.story.port)


def ending(view: VoyageView) -> list[ToldPassage]:
    story = view.content.story
    if view.mode.open_sea:
        return _told(view, story.open_sea)
    if not view.is_won:
        return _told(view, story.wrecked)
    return _told(view, story.won_short if view.mode.short else story.won)


def epilogue(view: VoyageView) -> list[ToldPassage]:
    return _told(view, view.content.story.epilogue)


def seas_in_words(content: Content) -> str:
    """Such as "three seas"."""
    count = len(content.voyage.seas)
    return f"{number(count)} {agree('sea(s)', count)}"


def _told(view: VoyageView, passages: Sequence[Passage]) -> list[ToldPassage]:
    facts, seen = dict(_facts(view)), situation(view)
    topics: dict[str, ToldPassage | None] = dict.fromkeys(it.topic for it in passages)
    for passage in passages:
        ways = [text for way in passage.say if (text := filled_in(way, facts))]
        if ways and passage.sea in (None, view.sea + 1) and seen.holds(passage.conditions):
            rng = Rng.of(view.seed, "story", view.sea, passage.topic)
            topics[passage.topic] = ToldPassage(rng.choice(ways), passage)
    return [told for told in topics.values() if told]


def _facts(view: VoyageView) -> Iterator[tuple[str, str]]:
    """What goes in each blank, for those that this voyage can fill."""
    content, record = view.content, view.record
    yield "ship", content.name_of("ships", view.ship)
    yield "seas", seas_in_words(content)
    yield "place", _name(view, view.stop) if view.stop else content.name_of("seas", view.sea_id)
    if chained := [it for it in record.islands if it.best_chain > 1]:
        best = max(chained, key=lambda it: it.best_chain)
        yield from (("chain", str(best.best_chain)), ("chain_place", best.name))
    if passed := [it for it in record.islands if it.goal_met and 0 < it.quota < it.score]:
        nearest = min(passed, key=lambda it: it.score - it.quota)
        yield "margin", in_short(nearest.score - nearest.quota)
        yield "margin_place", nearest.name
    # Hull gained since would make an early scratch look like a close call.
    most = max_hull(view) - max(0, view.extra_hull)
    if low := [(hull, stop) for hull, stop in _stops_left(view) if 0 < 2 * hull <= most]:
        hull, stop = min(low, key=lambda it: it[0])
        yield from (("hull", str(hull)), ("hull_place", _name(view, stop)))
    if sunk := record.totals.get(Total.FOES_SUNK):
        yield "sunk", counted(sunk, "foe(s)")
    for relic, _ in Counter(record.triggered).most_common(1):
        yield "relic", content.name_of("relics", relic)


def _stops_left(view: VoyageView) -> Iterator[tuple[int, Stop]]:
    """Each stop of the trail, with the hull on leaving it."""
    for sea, chart in enumerate(view.charts):
        waypoints = (waypoint for waypoint in view.record.trail if waypoint.sea == sea)
        for step, waypoint in zip(chart, waypoints, strict=False):
            if waypoint.lane < len(step):
                yield waypoint.hull, step[waypoint.lane]


def _name(view: VoyageView, stop: Stop) -> str:
    if stop.kind is StopKind.PORT:
        return stop.entry
    if stop.kind is StopKind.EVENT:
        # A deed may have put another event in the place of the one that was drawn.
        return "sea"
    return stop.template(view.content).name
