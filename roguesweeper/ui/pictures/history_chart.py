"""A chart of hull and coins over a voyage."""

from collections.abc import Sequence
from itertools import groupby

from textual.content import Content
from textual.geometry import Size

from roguesweeper.campaign.record import Waypoint
from roguesweeper.ui.widgets.drawn import Lines
from roguesweeper.ui.widgets.typeset import muted

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_AXIS = 6
_WIDEST_BAR = 6


class HistoryChart(Lines):
    """A bar for each stop, showing hull or coins on leaving it."""

    DEFAULT_CSS = "HistoryChart { width: 1fr; height: 1fr; }"

    def __init__(
        self, trail: Sequence[Waypoint] = (), *, id: str | None = None, classes: str | None = None
    ) -> None:
        super().__init__(self._lines, id=id, classes=classes)
        self._trail = trail

    def show(self, trail: Sequence[Waypoint]) -> None:
        self._trail = trail
        self.redraw()

    def _lines(self, size: Size) -> list[Content]:
        room = max(1, size.width - _AXIS)
        trail = self._trail[-room:]
        if not trail:
            return [muted("No stop was left behind.")]
        width, height = min(_WIDEST_BAR, room // len(trail)), max(1, (size.height - 1) // 2)
        seas = (
            _sea_label(sea, width * len(list(stops)))
            for sea, stops in groupby(trail, key=lambda stop: stop.sea)
        )
        hull = _bars("hull", [stop.hull for stop in trail], "$good", width, height)
        if trail[-1].hull == 0:
            # A bar of no height would leave the chart level to its end.
            hull[-1] = hull[-1][: _AXIS + width * (len(trail) - 1)] + Content.styled(
                "✗", "bold $bad"
            )
        return [
            *hull,
            *_bars("coins", [stop.coins for stop in trail], "$gold", width, height),
            muted(" " * _AXIS + "".join(seas)),
        ]


def _sea_label(sea: int, span: int) -> str:
    label = f"└ sea {sea + 1}"
    return (label if len(label) < span else f"└ {sea + 1}").ljust(span)[:span]


def _bars(name: str, values: Sequence[int], tone: str, width: int, height: int) -> list[Content]:
    """The tallest bar ends below the top line, to leave a gap under the chart above."""
    most = max(1, *values)
    eighths = [-(-value * (8 * height - 4) // most) for value in values]
    axis = {height - 1: name, 0: name if height == 1 else str(max(values))}
    lines, gap = [], " " if width > 1 else ""
    for line in range(height):
        floor = 8 * (height - 1 - line)
        bars = (_EIGHTHS[max(0, min(8, bar - floor))] * max(1, width - 1) for bar in eighths)
        label = muted(axis.get(line, "").rjust(_AXIS - 1)[: _AXIS - 1] + " ")
        lines.append(label + Content.styled(gap.join(bars), tone))
    return lines
