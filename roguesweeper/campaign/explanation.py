"""The reasons behind the standing advice: the cells to light, and the sentences to show."""

from collections import deque
from dataclasses import dataclass, replace
from functools import cached_property

from roguesweeper.campaign.state import Advice, VoyageView
from roguesweeper.engine.argument import Link
from roguesweeper.engine.english import listed
from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.engine.notation import cell_name
from roguesweeper.engine.notes import Notes
from roguesweeper.engine.view import View
from roguesweeper.solver.reasons import Hindsight, Reason, explain_hit, next_safe


@dataclass(frozen=True)
class Explanation:
    advice: Advice
    board: View
    """As it was when the hint was asked or the cell chosen."""

    @cached_property
    def reasons(self) -> tuple[Reason, ...]:
        """None for a lucky dig, or for a hint on a board whose safe cells are all open."""
        match self.advice.kind:
            case "lucky" | "misfire":
                return ()
            case "hit":
                return tuple(filter(None, (self._hindsight.mine, self._hindsight.safe)))
            case "where" | "why":
                reason = next_safe(self.board, self.advice.focus, among=self.advice.among)
                return (reason,) if reason else ()

    @cached_property
    def clues(self) -> Mask:
        if self.advice.kind == "lucky":
            return clues_counting(self.board, self._dug)
        cells = 0
        for reason in self.reasons:
            cells |= reason.step.evidence if self.advice.kind == "where" else reason.evidence
        return cells

    @property
    def safe(self) -> Mask:
        """The cell that it names as safe, if any."""
        if self.advice.kind == "hit":
            reason = self._hindsight.safe
        else:
            reason = self.reasons[0] if self.advice.kind == "why" and self.reasons else None
        return self.board.grid.bit(reason.cell) if reason else 0

    @cached_property
    def links(self) -> tuple[Link, ...]:
        """The deductions behind `words`, if there are several."""
        links: tuple[Link, ...] = ()
        if self.advice.kind == "hit":
            links = self._hindsight.links(self.board)
        elif self.advice.kind == "why" and self.reasons:
            links = self.reasons[0].links(self.board)
        return links if len(links) > 1 else ()

    @cached_property
    def words(self) -> str:
        if self.advice.kind == "lucky":
            return self._why_it_was_luck()
        if self.advice.kind == "hit":
            return self._hindsight.verdict if self.links else self._hindsight.words(self.board)
        if not self.reasons:
            return ""
        (reason,) = self.reasons
        if self.advice.kind == "where":
            return reason.where(self.board)
        if self.links:
            return f"{cell_name(reason.cell)} is safe."
        return reason.links(self.board)[0].words

    @property
    def _dug(self) -> Cell:
        return self.board.grid.cells(self.advice.focus)[0]

    @cached_property
    def _hindsight(self) -> Hindsight:
        return explain_hit(self.board, self._dug)

    def _why_it_was_luck(self) -> str:
        dug, cells = cell_name(self._dug), self.board.grid.cells
        others = [*map(cell_name, cells(sum(self.advice.supposed) & ~self.advice.focus))]
        mines = f"mines at {listed([dug, *others])}" if others else "a mine there"
        return f"{dug} was not proved safe: {mines} would have fitted every clue too."


_latest: deque[Explanation] = deque(maxlen=2)
"""A screen asks at every redraw, and the reasons take a proof to find."""


def explanation_of(view: VoyageView) -> Explanation | None:
    """None if no advice stands."""
    visit, board = view.ashore()
    if visit.advice is None:
        return None
    wanted = Explanation(visit.advice, _as_it_was(board, visit.advice))
    for known in tuple(_latest):
        if known == wanted:
            return known
    _latest.append(wanted)
    return wanted


def clues_counting(board: View, cell: Cell) -> Mask:
    """The open cells whose clues a mine on that cell would change."""
    grid, bit = board.grid, board.grid.bit(cell)
    return grid.mask(at for at in grid.cells(board.opened) if board.setup.influences(at) & bit)


def _as_it_was(board: View, advice: Advice) -> View:
    kept = ~advice.revealed
    return replace(
        board,
        clues={clue: cells & kept for clue, cells in board.clues.items() if cells & kept},
        shown=tuple(mines & kept for mines in board.shown),
        known_safe=advice.known_safe,
        tallies=board.tallies[: advice.tallies],
        flags=0,
        notes=Notes(),
    )
