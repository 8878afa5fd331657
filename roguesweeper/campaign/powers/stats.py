"""The value of a stat under the modifiers in play."""

from itertools import pairwise
from math import prod
from typing import NamedTuple

from roguesweeper.campaign.items import Rack
from roguesweeper.campaign.powers.conditions import Situation
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.sources import in_play
from roguesweeper.campaign.state import VoyageView
from roguesweeper.campaign.turn_events import Source
from roguesweeper.engine.figures import Exact, as_written, rounded, to_places
from roguesweeper.packs.vocabulary.stats import STATS, Stat

_NO_MOMENT = Moment()


class _Change(NamedTuple):
    source: Source
    add: int
    factor: float


def evaluate(
    view: VoyageView,
    stat: Stat,
    base: int | None = None,
    moment: Moment | None = None,
    within: tuple[Stat, ...] = (),
) -> tuple[int, list[Source]]:
    """Add, multiply, round, clamp. Returns the value, and the sources that changed it.

    `within` lists the stats being worked out further up. One that depends on itself, as relic
    slots can through empty slots, reads its own unmodified value.
    """
    start = _starting_value(view, stat) if base is None else base
    changes = _changes(view, stat, moment, within)
    value = rounded(_changed(stat, start, changes))
    return value, list(dict.fromkeys(it.source for it in changes)) if value != start else []


def breakdown(
    view: VoyageView, stat: Stat, base: int | None = None, moment: Moment | None = None
) -> tuple[Exact, list[tuple[Source, Exact]]]:
    """A gain to the score before any modifier, and what each adds to it, with nothing rounded."""
    start = _starting_value(view, stat) if base is None else base
    changes = _changes(view, stat, moment, (), for_score=True)
    values = [_changed(stat, start, changes[:count]) for count in range(len(changes) + 1)]
    steps = zip(changes, pairwise(values), strict=True)
    return values[0], [(it.source, new - old) for it, (old, new) in steps if new != old]


def value(
    view: VoyageView, stat: Stat, base: int | None = None, moment: Moment | None = None
) -> int:
    return evaluate(view, stat, base, moment)[0]


def exact_value(view: VoyageView, stat: Stat) -> Exact:
    return _changed(stat, _starting_value(view, stat), _changes(view, stat, None, ()))


def situation(
    view: VoyageView,
    moment: Moment | None = None,
    within: tuple[Stat, ...] = (),
    *,
    for_score: bool = False,
) -> Situation:
    return Situation(
        view, moment or _NO_MOMENT, lambda stat: evaluate(view, stat, within=within)[0], for_score
    )


def max_hull(view: VoyageView) -> int:
    return value(view, Stat.MAX_HULL)


def max_charges(view: VoyageView, tool: str) -> int:
    return value(view, Stat.TOOL_CHARGES, view.content.tools[tool].charges, Moment(tool=tool))


def slots(view: VoyageView, rack: Rack) -> int:
    return value(view, Stat.RELIC_SLOTS if rack == "relics" else Stat.TOOL_SLOTS)


def _starting_value(view: VoyageView, stat: Stat) -> int:
    if stat is Stat.MAX_HULL:
        return view.content.ships[view.ship].hull + view.extra_hull
    start = view.content.voyage.start_of(stat)
    return start + view.extra_slots if stat is Stat.RELIC_SLOTS else start


def _changes(
    view: VoyageView,
    stat: Stat,
    moment: Moment | None,
    within: tuple[Stat, ...],
    *,
    for_score: bool = False,
) -> list[_Change]:
    changes = []
    for source, entry in () if stat in within else in_play(view):
        for modifier in entry.modifiers:
            if modifier.stat is stat:
                seen = situation(view, moment, (*within, stat), for_score=for_score)
                if seen.holds(modifier.conditions):
                    add = seen.amount(modifier.add)
                    if add or modifier.multiply != 1:
                        changes.append(_Change(source, add, modifier.multiply))
    return changes


def _changed(stat: Stat, start: int, changes: list[_Change]) -> Exact:
    total = start + sum(change.add for change in changes)
    factor = prod(as_written(change.factor) for change in changes if change.factor != 1)
    bounds = STATS[stat]
    return max(bounds.low, min(bounds.high, to_places(total * factor)))
