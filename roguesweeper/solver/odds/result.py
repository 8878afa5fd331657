"""The odds of a view, and why a view may have none."""

from dataclasses import dataclass
from functools import cached_property

from roguesweeper.engine.grid import Cell, Grid, Mask
from roguesweeper.engine.view import View
from roguesweeper.solver.odds.census import WORK_LIMIT, Census, Sweeper, sweep_all
from roguesweeper.solver.odds.estimate import estimate
from roguesweeper.solver.odds.position import Component, Impossible, Position, name
from roguesweeper.solver.odds.sweep import Sweep, TooWide


@dataclass(frozen=True)
class Odds:
    """How likely each hidden cell is to be a mine, every fitting layout being as likely."""

    grid: Grid
    safe_mask: Mask
    mine_mask: Mask
    plain_mask: Mask
    """The safe cells that one clue at a time proves, without the mine total."""
    uncertain: tuple[tuple[float, Mask], ...]
    """The other hidden cells, in groups of equal odds."""
    exact: bool
    """False if the work limit was met: then the odds are estimates, and `safe` and `mines` are
    still proved but may lack cells."""

    @cached_property
    def safe(self) -> frozenset[Cell]:
        return frozenset(self.grid.cells(self.safe_mask))

    @cached_property
    def mines(self) -> frozenset[Cell]:
        return frozenset(self.grid.cells(self.mine_mask))

    @cached_property
    def p(self) -> dict[Cell, float]:
        """The odds of every hidden cell, from 0 to 1."""
        return {cell: chance for chance, cells in self._groups() for cell in self.grid.cells(cells)}

    @cached_property
    def table(self) -> list[list[float | None]]:
        """The same odds row by row, with None for a cell that is not hidden."""
        stride, size = self.grid.stride, self.grid.stride * self.grid.height
        # The largest group, which is most of a board, is quicker to paint than to visit.
        (usual, most), *others = sorted(self._groups(), key=lambda group: -group[1].bit_count())
        flat = [usual if digit == "1" else None for digit in f"{most:0{size}b}"[::-1]]
        for chance, cells in others:
            while cells:
                index = cells.bit_length() - 1
                flat[index] = chance
                cells ^= 1 << index
        return [flat[start : start + self.grid.width] for start in range(0, size, stride)]

    def _groups(self) -> list[tuple[float, Mask]]:
        return [(0.0, self.safe_mask), (1.0, self.mine_mask), *self.uncertain]


def odds(view: View, limit: int = WORK_LIMIT) -> Odds:
    """The odds of a plain view. Flags are ignored. Raises `BadInput` if no layout fits."""
    return odds_of(Position.of(view), limit)


def odds_of(position: Position, limit: int = WORK_LIMIT, sweeper: Sweeper = Sweep) -> Odds:
    grid, uncovered = position.grid, position.mines
    position = _settled(position)
    sweeps, wide = sweep_all(position, limit, sweeper)
    _check_parts(position, sweeps, wide)
    if census := None if wide else _census(position, sweeps, limit):
        whole = census.layouts
        uncertain = [(mined / whole, cells) for mined, cells in census.shares if 0 < mined < whole]
        mines = census.mines ^ uncovered
        return Odds(grid, census.safe, mines, position.safe, tuple(uncertain), exact=True)

    shares = estimate(position, sweeps, wide)
    safe = position.safe | sum(cells for chance, cells in shares if chance == 0)
    mines = position.mines | sum(cells for chance, cells in shares if chance == 1)
    uncertain = [(chance, cells) for chance, cells in shares if 0 < chance < 1]
    return Odds(grid, safe, mines ^ uncovered, position.safe, tuple(uncertain), exact=False)


def _settled(position: Position) -> Position:
    settled = position.settled()
    if broken := settled.broken_clues():
        if plainly := position.broken_clues():
            raise Impossible(f"{name(position.grid, plainly)} cannot have that many mines by it")
        raise Impossible(f"{name(position.grid, broken)} contradicts the clues around it")
    return settled


def _check_parts(position: Position, sweeps: list[Sweep], wide: list[Component]) -> None:
    fewest = position.mines.bit_count()
    most = fewest + position.far_cells().bit_count()
    for sweep in sweeps:
        if not sweep.counts:
            where = name(position.grid, sweep.component.clues)
            raise Impossible(f"{where} and the clues linked to it contradict each other")
        fewest += sweep.fewest
        most += sweep.fewest + len(sweep.counts) - 1
    for component in wide:
        most += component.cells.bit_count()
    if position.total < fewest:
        raise Impossible(f"it has at least {_mines(fewest)}, but the total is {position.total}")
    if position.total > most:
        raise Impossible(
            f"it has room for at most {_mines(most)}, but the total is {position.total}"
        )


def _census(position: Position, sweeps: list[Sweep], limit: int) -> Census | None:
    try:
        census = Census(position, sweeps, limit)
    except TooWide:
        return None
    if not census.layouts:
        raise Impossible(f"no layout that fits the clues has exactly {_mines(position.total)}")
    return census


def _mines(count: int) -> str:
    return "1 mine" if count == 1 else f"{count} mines"
