"""The odds of a view, and why a view may have none."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter

from roguesweeper.engine.grid import Cell, Grid, Mask, indices
from roguesweeper.engine.view import View
from roguesweeper.solver.odds.census import WORK_LIMIT, Join, count_all
from roguesweeper.solver.odds.estimate import estimate
from roguesweeper.solver.odds.listing import counted
from roguesweeper.solver.odds.pairs import settled_in_pairs
from roguesweeper.solver.odds.position import Component, Impossible, Position, name
from roguesweeper.solver.odds.sweep import Counted, TooWide

_LARGE = 100
"""The number of clues on a frontier from which it pays to settle pairs of them first."""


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
        stride, chances = self.grid.stride, {}
        for chance, cells in self._groups():
            # Most groups are a few cells, far up in a long mask.
            lowest = max((cells & -cells).bit_length() - 1, 0)
            for index in indices(cells >> lowest):
                chances[divmod(lowest + index, stride)] = chance
        return chances

    @cached_property
    def table(self) -> list[list[float | None]]:
        """The same odds row by row, with None for a cell that is not hidden."""
        stride, size = self.grid.stride, self.grid.stride * self.grid.height
        # The largest group, which is most of a board, is quicker to paint than to visit.
        others = self._groups()
        sizes = [cells.bit_count() for _, cells in others]
        usual, most = others.pop(sizes.index(max(sizes)))
        painted = itemgetter(*f"{most:0{size}b}"[::-1])({"0": None, "1": usual})
        flat: list[float | None] = list(painted)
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


def odds_of(
    position: Position,
    limit: int = WORK_LIMIT,
    sweeper: Callable[[Component, int], Counted] = counted,
) -> Odds:
    grid, given, position = position.grid, position, position.settled()
    plain, needs = position.safe, position.needs()
    frontier = position.opened & grid.grow(position.unknown)
    if frontier.bit_count() > _LARGE:
        _check_clues(given, position)
        position = settled_in_pairs(position)
        components = sorted(position.components(), key=lambda part: part.clues.bit_count())
    else:
        components = list(position.components(needs))
    parts, wide = count_all(components, sweeper, limit, position.unknown)
    # A broken clue either leaves its component no layout, or is in none and still has a need.
    needy = (needs[0] | needs[1] | needs[2] | needs[3]) & (position.opened ^ frontier)
    if needy or wide or not all(part.counts for part in parts):
        _check_clues(given, position)
        _check_parts(position, parts, wide)

    census = None if wide else _census(position, parts, limit)
    shares: Sequence[tuple[float, Mask]]
    if census and census.layouts:
        shares, whole = census.share_out(), census.layouts
    else:
        _check_parts(position, parts, wide)
        if census:
            raise Impossible(f"no layout that fits the clues has exactly {_mines(position.total)}")
        shares, whole = estimate(position, parts, wide), 1

    safe, mines, uncertain = position.safe, position.mines ^ given.mines, []
    for share, cells in shares:
        if not share:
            safe |= cells
        elif share == whole:
            mines |= cells
        else:
            uncertain.append((share / whole, cells))
    return Odds(grid, safe, mines, plain, tuple(uncertain), census is not None)


def _check_clues(given: Position, settled: Position) -> None:
    if broken := settled.broken_clues():
        if plainly := given.broken_clues():
            raise Impossible(f"{name(given.grid, plainly)} cannot have that many mines by it")
        raise Impossible(f"{name(given.grid, broken)} contradicts the clues around it")


def _check_parts(position: Position, sweeps: list[Counted], wide: list[Component]) -> None:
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


def _census(position: Position, parts: list[Counted], limit: int) -> Join[Counted] | None:
    try:
        return Join(position, parts, limit)
    except TooWide:
        return None


def _mines(count: int) -> str:
    return "1 mine" if count == 1 else f"{count} mines"
