"""Where the stops of a chart lie on the screen, and which of them the boat can still reach."""

from collections.abc import Iterator
from typing import NamedTuple

from textual.geometry import Offset, Size

from roguesweeper.campaign.state import Stop, VoyageView
from roguesweeper.engine.random import Rng
from roguesweeper.packs.models.places import StopKind
from roguesweeper.ui.run.results import fell_short


class Place(NamedTuple):
    step: int
    lane: int

    def stop(self, view: VoyageView) -> Stop:
        return view.chart[self.step][self.lane]


ENTRANCE = Place(-1, 0)
"""Where the boat comes onto the chart."""


def way_sailed(view: VoyageView) -> list[Place]:
    return [ENTRANCE, *(Place(step, lane) for step, lane in enumerate(view.path))]


def failed_islands(view: VoyageView) -> list[Place]:
    """The islands of this sea that the boat left short of their goal or their quota."""
    landings = (it for it in way_sailed(view)[1:] if it.stop(view).kind is StopKind.ISLAND)
    results = (result for result in view.record.islands if result.sea == view.sea)
    return [place for place, result in zip(landings, results, strict=False) if fell_short(result)]


def onward(view: VoyageView, place: Place) -> list[Place]:
    lanes = range(len(view.chart[0])) if place == ENTRANCE else place.stop(view).onward
    return [Place(place.step + 1, lane) for lane in lanes]


def beyond(view: VoyageView, place: Place) -> set[Place]:
    """Every stop that some route leads to from there."""
    reached: set[Place] = set()
    edge = [place]
    while edge := sorted({after for before in edge for after in onward(view, before)}):
        reached.update(edge)
    return reached


class Spacing(NamedTuple):
    """The room for each stop, in columns and lines."""

    across: float
    down: float


def spacing(view: VoyageView, size: Size) -> Spacing:
    lanes = max(3, *map(len, view.chart))
    return Spacing((size.width - 2) / (len(view.chart) + 1.1), (size.height - 2) / lanes)


def lay_out(view: VoyageView, size: Size) -> dict[Place, Offset]:
    """The centre of each stop. Given room, they stray from their ranks, as islands do."""
    across, down = spacing(view, size)
    stray = Rng.of(view.seed, "chart drawing", view.sea)
    slack = int(across >= 14)
    middle = size.height / 2 - 1
    places = {ENTRANCE: Offset(round(1 + across * 0.4), round(middle))}
    for step, stops in enumerate(view.chart):
        for lane in range(len(stops)):
            x = 1 + across * (step + 1.35) + stray.below(2 * slack + 1) - slack
            y = middle + (lane - (len(stops) - 1) / 2) * int(down)
            places[Place(step, lane)] = Offset(round(x), int(y + 0.5))
    return places


class Stroke(NamedTuple):
    x: int
    y: int
    glyph: str


def course(start: Offset, end: Offset) -> Iterator[Stroke]:
    """Level, then on a slant through the gap between two steps, then level again."""
    across, down = end - start
    slant = min(max(0, abs(down) - 1), across)
    turn = start.x + (across - slant + 1) // 2
    yield from (Stroke(x, start.y, "╌") for x in range(start.x, turn))
    for line in range(1, abs(down)):
        x = turn + (line - 1) * slant // (abs(down) - 1)
        yield Stroke(x, start.y + (line if down > 0 else -line), "╲" if down > 0 else "╱")
    yield from (Stroke(x, end.y, "╌") for x in range(turn + slant, end.x))
