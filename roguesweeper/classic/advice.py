"""What to dig next and why, from the view alone: for hints, and for the bot to play by."""

from dataclasses import dataclass

from roguesweeper.engine.actions import Dig, Flag
from roguesweeper.engine.argument import Link
from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.engine.notation import cell_name
from roguesweeper.engine.view import View


@dataclass(frozen=True)
class Advice:
    cell: Cell
    words: str
    evidence: Mask = 0
    safe: Mask = 0
    mines: Mask = 0
    """The cells that the argument proves safe, and mined. A guess proves none."""
    links: tuple[Link, ...] = ()

    def moves(self, view: View) -> list[Dig | Flag]:
        """Put the flags right, then dig. A cascade may open some of these cells first."""
        grid = view.grid
        dug = self.safe | grid.bit(self.cell)
        wrong = self.mines & ~view.flags | dug & view.flags
        return [*map(Flag, grid.cells(wrong)), *map(Dig, grid.cells(dug))]


def advise(view: View, near: Cell, start: Cell | None = None) -> Advice:
    """The simplest argument near a cell; if there is none, the guess of the strongest bot.

    `start` is the cell that the player was told is safe, on a board whose mines are already laid.
    """
    # The solver is a quarter of Classic's start-up, and many games never ask for it.
    from roguesweeper.solver.bots import best
    from roguesweeper.solver.odds import odds
    from roguesweeper.solver.reasons import next_safe

    grid = view.grid
    if not view.opened and start:
        return Advice(
            start, f"{cell_name(start)} is the safe cell to begin at.", safe=grid.bit(start)
        )
    if not view.opened:
        return Advice(near, "The first dig always opens an area, so any cell will do.")
    if reason := next_safe(view, grid.bit(near)):
        safe = grid.mask(cell for step in reason.steps for cell in step.safe)
        mines = grid.mask(cell for step in reason.steps for cell in step.mines)
        words, links = reason.words(view), reason.links(view)
        return Advice(reason.cell, words, reason.evidence, safe, mines, links)
    cell, chances = best(view), odds(view)
    if cell in chances.safe:
        words = f"{cell_name(cell)} is safe in every layout that fits the clues and the mines left."
        return Advice(cell, words, safe=grid.bit(cell))
    risk = f"{'' if chances.exact else 'about '}{chances.p[cell]:.0%}"
    return Advice(cell, f"No cell is sure. The best guess is {cell_name(cell)}, with {risk} risk.")
