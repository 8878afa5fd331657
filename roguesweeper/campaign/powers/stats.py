"""The value of a stat under the modifiers in play."""

from math import floor

from roguesweeper.campaign.events import Source
from roguesweeper.campaign.powers.conditions import Reading
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.sources import in_play
from roguesweeper.campaign.state import Rack, VoyageView
from roguesweeper.packs.vocabulary.stats import STATS, Stat

_NO_MOMENT = Moment()


def evaluate(
    view: VoyageView,
    stat: Stat,
    base: int | None = None,
    moment: Moment | None = None,
    within: tuple[Stat, ...] = (),
) -> tuple[int, list[Source]]:
    """Add, multiply, round, clamp. Returns the value, and the sources that changed it.

    `within` lists the stats being worked out further up. One that depends on itself, as maximum
    hull can through missing hull, reads its own unmodified value.
    """
    start = _starting_value(view, stat) if base is None else base
    total, factor, sources = start, 1.0, []
    for source, entry in () if stat in within else in_play(view):
        for modifier in entry.modifiers:
            if modifier.stat is stat:
                seen = reading(view, moment, (*within, stat))
                if seen.holds(modifier.conditions):
                    add = seen.amount(modifier.add)
                    total, factor = total + add, factor * modifier.multiply
                    if (add or modifier.multiply != 1) and source not in sources:
                        sources.append(source)
    bounds = STATS[stat]
    value = max(bounds.low, min(bounds.high, floor(total * factor + 0.5)))
    return value, sources if value != start else []


def value(
    view: VoyageView, stat: Stat, base: int | None = None, moment: Moment | None = None
) -> int:
    return evaluate(view, stat, base, moment)[0]


def reading(
    view: VoyageView, moment: Moment | None = None, within: tuple[Stat, ...] = ()
) -> Reading:
    return Reading(view, moment or _NO_MOMENT, lambda stat: evaluate(view, stat, within=within)[0])


def max_hull(view: VoyageView) -> int:
    return value(view, Stat.MAX_HULL)


def max_charges(view: VoyageView, tool: str) -> int:
    return value(view, Stat.TOOL_CHARGES, view.content.tools[tool].charges, Moment(tool=tool))


def slots(view: VoyageView, rack: Rack) -> int:
    return value(view, Stat.RELIC_SLOTS if rack == "relics" else Stat.TOOL_SLOTS)


def _starting_value(view: VoyageView, stat: Stat) -> int:
    if stat is Stat.MAX_HULL:
        return view.content.ships[view.ship].hull + view.extra_hull
    return view.content.voyage.stats[stat]
