"""What hull and tide are worth in coins at this point of a voyage."""

from roguesweeper.campaign.port import repair_price
from roguesweeper.campaign.powers.stats import value
from roguesweeper.campaign.state import Stop, VoyageView
from roguesweeper.packs.models.places import StopKind
from roguesweeper.packs.vocabulary.stats import Stat

SPARE_TIDE = 1.4
"""More than the coin that it pays, since it may also buy the way to a chest."""
_LAST_COINS = 10
"""How much dearer all else is once no port is left to spend coins in."""
_WORN = 4


def stops_ahead(view: VoyageView) -> list[list[Stop]]:
    """The stops of this sea that can still be reached, step by step."""
    lanes, steps = set(view.onward), []
    for step in view.chart[len(view.path) :]:
        steps.append([step[lane] for lane in sorted(lanes)])
        lanes = {lane for stop in steps[-1] for lane in stop.onward}
    return steps


def port_before_boss(view: VoyageView) -> bool:
    return any(stop.kind is StopKind.PORT for step in stops_ahead(view) for stop in step)


def boss_is_next(view: VoyageView) -> bool:
    """Whether it can be the next island."""
    steps = stops_ahead(view)
    return bool(steps) and all(any(s.kind is not StopKind.ISLAND for s in step) for step in steps)


def coins_have_a_future(view: VoyageView) -> bool:
    return view.sea + 1 < len(view.charts) or port_before_boss(view)


def islands_ahead(view: VoyageView) -> tuple[float, int]:
    """About how many ordinary islands are still to come, and how many bosses."""
    steps = [*view.chart[len(view.path) :], *(s for c in view.charts[view.sea + 1 :] for s in c)]
    ordinary = sum(sum(s.kind is StopKind.ISLAND for s in step) / len(step) for step in steps)
    return ordinary, sum(step[0].kind is StopKind.BOSS for step in steps)


def hull_rate(view: VoyageView, hull: int | None = None) -> float:
    """The worth of the last point of that much hull: a repair, and more the nearer to sinking."""
    hull = view.hull if hull is None else hull
    scarcity = 1 + 6 / max(1, hull)
    if coins_have_a_future(view):
        return repair_price(view) * scarcity
    return repair_price(view) * scarcity * _LAST_COINS


def boss_tide_rate(view: VoyageView) -> float:
    """Tide at a boss is worth the hull that the storm would take from a worn boat."""
    return hull_rate(view, _WORN) / max(1, view.content.voyage.stats[Stat.STORM_INTERVAL])


def storm_dig_rate(view: VoyageView) -> float:
    """What a dig in the storm costs on the current island."""
    return hull_rate(view) / value(view, Stat.STORM_INTERVAL)
