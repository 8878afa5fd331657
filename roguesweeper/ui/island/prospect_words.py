"""What relics would add to a dig at the cursor, in words."""

from collections.abc import Iterator

from textual.content import Content

from roguesweeper.campaign.ashore.prospects import Gain, prospect
from roguesweeper.campaign.state import Phase, VoyageView
from roguesweeper.engine.grid import Cell
from roguesweeper.ui.island.scoreboard import INSIGHT_SIGN
from roguesweeper.ui.run.narration import HAUL, WIND, plus_or_minus
from roguesweeper.ui.widgets.typeset import joined, muted

_TONES = (HAUL, WIND, "$gold", "$tide")


def gains_at(view: VoyageView, cell: Cell, room: int) -> Content:
    """The fullest telling that fits; empty if there is nothing to gain, or no dig to make."""
    board = view.ashore().board
    if view.phase is Phase.ENDED or not board.hidden & ~board.flags & board.grid.bit(cell):
        return Content()
    tellings = _tellings(*map(_amounts, prospect(view, cell)))
    return next((it for it in tellings if it.cell_length <= room), Content())


def _tellings(plain: Content, insight: Content) -> Iterator[Content]:
    if plain.plain == insight.plain:
        yield plain and joined((muted("◊ any safe dig"), plain))
        yield joined((muted("◊"), plain))
        return
    for names in (("plain", "insight"), ("", INSIGHT_SIGN)):
        grades = (
            joined((muted(name), it))
            for name, it in zip(names, (plain, insight), strict=True)
            if it
        )
        yield joined((muted("◊"), joined(grades, muted(" ∙ "))))
    yield insight and joined((muted(f"◊ {INSIGHT_SIGN}"), insight))


def _amounts(gain: Gain) -> Content:
    units = ("haul", "wind", "coin" if gain.coins == 1 else "coins", "tide")
    parts = zip(gain, units, _TONES, strict=True)
    return joined(
        Content.styled(f"{plus_or_minus(by)} {unit}", tone) for by, unit, tone in parts if by
    )
