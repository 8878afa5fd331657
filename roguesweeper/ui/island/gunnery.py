"""Which chain the island screen previews, and so would fire."""

from typing import NamedTuple

from roguesweeper.campaign.ashore.blasts import fireable
from roguesweeper.campaign.ashore.preview import Preview, preview
from roguesweeper.campaign.state import Phase, VoyageView
from roguesweeper.engine.grid import Cell
from roguesweeper.ui.board.overlay import ShotPreview


class Target(NamedTuple):
    cell: Cell
    preview: Preview

    @property
    def shot(self) -> ShotPreview:
        harm: dict[int, int] = {}
        blows = [it.blow for it in self.preview.hits] + [it.blow for it in self.preview.sinkings]
        for blow in blows:
            harm[blow.foe.number] = harm.get(blow.foe.number, 0) + blow.force
        return ShotPreview(self.preview.blasts, harm)


class Gunnery:
    """The previews of one view. Each is rehearsed once, when it is first asked for."""

    def __init__(self, view: VoyageView, is_armed: bool = True) -> None:
        self._view, self._is_armed = view, is_armed and view.phase is not Phase.ENDED
        self._targets: dict[Cell, Target] = {}
        self.pinned: Cell | None = None
        """A flag that was clicked. It stays the target while the mouse goes to the button."""

    def can_fire(self, cell: Cell) -> bool:
        """Only a flag or a mine in sight, so that no single key fires at bare ground."""
        grid = self._view.ashore().board.grid
        return self._is_armed and bool(fireable(self._view) & grid.bit(cell))

    def target(self, cursor: Cell) -> Target | None:
        cell = self.pinned or cursor
        if self.can_fire(cell) and cell not in self._targets:
            self._targets[cell] = Target(cell, preview(self._view, cell))
        return self._targets.get(cell)
