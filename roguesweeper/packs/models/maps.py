"""The one grammar in which a pack draws an island, be it for a voyage or for a lesson.

`parse_map` gives each sign its meaning. What a map must or may hold depends on its use: an island
of a voyage leaves its mines and chests to the dealer, and a lesson draws everything.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field, StrictStr

from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.grid import Grid, Mask
from roguesweeper.engine.kinds import PLAIN, MineKind
from roguesweeper.engine.layout import Layout
from roguesweeper.engine.setup import Setup, Stock
from roguesweeper.generator.shapes import outer_coast
from roguesweeper.goals.base import Targets
from roguesweeper.goals.sites import Drawing
from roguesweeper.packs.fields import SYMBOL_PATTERN
from roguesweeper.packs.terms import Goal

WATER, GROUND, LANDING, CHEST, TARGET, MARKED_MINE = "~", ".", "@", "$", "+", "!"
TARGET_SIGNS = {Targets.SAFE_CELLS: TARGET, Targets.ANY_LAND: TARGET, Targets.MINES: MARKED_MINE}
MOST_MARKS = 5
_LEAST_LAND = 20

_Row = Annotated[StrictStr, Field(min_length=6, max_length=30)]
Map = Annotated[tuple[_Row, ...], Field(min_length=5, max_length=20)]


@dataclass(frozen=True)
class ParsedMap:
    """Where each thing is drawn. A mask is 0 if the map has none of it."""

    grid: Grid
    landing: Mask
    targets: Mask
    """The goal's caches, far shore or marked mines."""
    chests: Mask
    mines: Mapping[str, Mask]
    """By the symbol of their kind. Marked mines are plain ones."""

    @property
    def safe(self) -> Mask:
        return self.grid.land & ~sum(self.mines.values())

    def layout(self, kinds: Sequence[MineKind]) -> Layout:
        """With the mines as drawn. Raises `BadInput` for a symbol that none of `kinds` has."""
        by_symbol = {kind.symbol: kind for kind in (PLAIN, *kinds)}
        if unknown := sorted(self.mines.keys() - by_symbol.keys()):
            raise BadInput(f"its map has {unknown[0]!r}, which is the symbol of none of its mines")
        placed = {kind: self.mines.get(symbol, 0) for symbol, kind in by_symbol.items()}
        stocks = (Stock(kind, cells.bit_count(), self.grid.land) for kind, cells in placed.items())
        return Layout(Setup(self.grid, tuple(stocks)), tuple(placed.values()))


def parse_map(rows: Sequence[str], goal: Goal, *, is_dealt: bool) -> ParsedMap:
    """Raises `ValueError`. A map that `is_dealt` may draw neither chests nor unmarked mines."""
    if len({len(row) for row in rows}) > 1:
        raise ValueError(f"map has rows that differ in length; fill them out with {WATER}")
    frame = Grid.rectangle(len(rows[0]), len(rows))
    drawn: defaultdict[str, Mask] = defaultdict(int)
    for row, column in frame.cells(frame.land):
        drawn[rows[row][column]] |= frame.bit((row, column))

    mark = TARGET_SIGNS.get(goal.rules.targets, "")
    mines = {sign: cells for sign, cells in drawn.items() if re.fullmatch(SYMBOL_PATTERN, sign)}
    allowed = {WATER, GROUND, LANDING, mark, *(() if is_dealt else (CHEST, *mines))}
    if strays := sorted(drawn.keys() - allowed):
        raise ValueError(f"map of a {goal} cannot hold {strays[0]!r}; {_legend(goal, is_dealt)}")
    if mark == MARKED_MINE:
        mines[PLAIN.symbol] = drawn[PLAIN.symbol] | drawn[mark]
    grid = Grid(frame.width, frame.height, frame.land & ~drawn[WATER])
    return ParsedMap(grid, drawn[LANDING], drawn[mark], drawn[CHEST], mines)


def _legend(goal: Goal, is_dealt: bool) -> str:
    signs = f"draw {WATER} for water, {GROUND} for ground, {LANDING} for the landing"
    if not is_dealt:
        signs += f", {CHEST} for a chest, {PLAIN.symbol} or its kind's letter for a mine"
    if mark := TARGET_SIGNS.get(goal.rules.targets):
        signs += f", and {mark} for {goal.rules.target_name}"
    return f"{signs}. Mines and chests are dealt" if is_dealt else signs


def drawing_of(rows: Sequence[str], goal: Goal) -> Drawing:
    """What the map fixes of a dealt island. Raises `ValueError` if the goal cannot be dealt."""
    drawn = parse_map(rows, goal, is_dealt=True)
    grid, landing, targets = drawn.grid, drawn.landing, drawn.targets
    if grid.land.bit_count() < _LEAST_LAND:
        raise ValueError(f"map needs at least {_LEAST_LAND} cells of ground")
    if grid.flood(grid.land & -grid.land, grid.land) != grid.land:
        raise ValueError("map has ground in more than one piece; join it up")
    if landing.bit_count() > 1 or landing & ~outer_coast(grid):
        raise ValueError(f"map may have one {LANDING}, on a coast that faces the open sea")
    if targets and not landing:
        raise ValueError(f"map has marks, so it needs a {LANDING} for the landing too")
    if targets & grid.grow(landing):
        raise ValueError("map has a mark beside the landing; move it farther off")
    if goal.rules.marks_noun and targets.bit_count() > MOST_MARKS:
        raise ValueError(f"map has more than {MOST_MARKS} marks")
    return Drawing(grid, landing, targets)
