"""The one grammar in which a pack draws an island, be it for a voyage, a lesson or a puzzle.

A map that draws a mine draws everything. One that draws none, which only an island of a voyage
may be, leaves the rest to the dealer.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from string import ascii_lowercase
from typing import Annotated, NamedTuple

from pydantic import Field, StrictStr

from roguesweeper.engine.board import Board
from roguesweeper.engine.cell_names import check_within, parse_cell
from roguesweeper.engine.clues import LEGIBLE_SUMS
from roguesweeper.engine.english import counted
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.grid import Cell, Grid, Mask
from roguesweeper.engine.kinds import PLAIN, MineKind
from roguesweeper.engine.layout import Layout
from roguesweeper.engine.notation import cell_name
from roguesweeper.engine.random import Rng
from roguesweeper.engine.setup import MOST_REGIONS, Setup, Stock
from roguesweeper.foes.fleet import Fleet, Foe
from roguesweeper.foes.kinds import FoeKind
from roguesweeper.foes.paths import Path, through
from roguesweeper.generator.recipe import Placement, RulePart
from roguesweeper.generator.setups import under_rule, zone_of
from roguesweeper.generator.shapes import outer_coast
from roguesweeper.goals.base import Targets
from roguesweeper.packs.fields import SYMBOL_PATTERN
from roguesweeper.packs.models.foes import MAX_FOES
from roguesweeper.packs.terms import Goal

WATER, GROUND, OPEN, LANDING, CHEST, TARGET, MARKED_MINE = "~", ".", "_", "@", "$", "+", "!"
TARGET_SIGNS = {Targets.SAFE_CELLS: TARGET, Targets.ANY_LAND: TARGET, Targets.MINES: MARKED_MINE}
MOST_MARKS = 5
_LEAST_LAND = 20
_MOST_STEPS = 60
_PATH = re.compile(r"(?P<corners>.*?)(?:\s+AFTER\s+(?P<delay>[0-9]{1,2}))?")

_Row = Annotated[StrictStr, Field(min_length=6, max_length=30)]
Map = Annotated[tuple[_Row, ...], Field(min_length=5, max_length=20)]
_SmallRow = Annotated[StrictStr, Field(min_length=1, max_length=20)]
SmallMap = Annotated[tuple[_SmallRow, ...], Field(min_length=1, max_length=12)]
Paths = Annotated[
    tuple[Annotated[StrictStr, Field(max_length=120)], ...], Field(max_length=MAX_FOES)
]


class DrawnPath(NamedTuple):
    cells: Path
    delay: int
    """The moves before its foe comes onto the board."""


@dataclass(frozen=True)
class Drawing:
    """What a map fixes. Whatever is empty here is not drawn."""

    grid: Grid
    landing: Mask = 0
    targets: Mask = 0
    """The goal's caches, far shore or hunted mines."""
    chests: tuple[Cell, ...] = ()
    """From the poorest to the richest."""
    opened: Mask = 0
    mines: tuple[tuple[str, Mask], ...] = ()
    """By the symbol of their kind. Marked mines are among the plain ones, if any other is drawn."""
    paths: tuple[DrawnPath, ...] = ()
    """One for each foe."""
    regions: tuple[Mask, ...] = ()
    """Those that show their number of mines, in the order of their letters."""

    @property
    def safe(self) -> Mask:
        return self.grid.land & ~sum(cells for _, cells in self.mines)

    def board(
        self, goal: Goal, kinds: Mapping[MineKind, Placement], rule: Sequence[RulePart] = ()
    ) -> Board:
        """As it is on landing. The plain kind comes first in `kinds`. Raises `BadInput`."""
        grid, chests, left = self.grid, self.grid.mask(self.chests), dict(self.mines)
        stocks, placed = list[Stock](), list[Mask]()
        for kind, placement in kinds.items():
            cells, zone = left.pop(kind.symbol, 0), zone_of(placement, grid, chests)
            check_within(grid, cells, zone, f'has a {kind.name}, whose placement is "{placement}"')
            if cells or not stocks:
                stocks.append(Stock(kind, cells.bit_count(), zone))
                placed.append(cells)
        if left:
            raise BadInput(f"its map has {min(left)!r}, which is the symbol of none of its mines")
        safe = chests | goal.rules.known_safe(self.targets)
        setup = Setup(grid, tuple(stocks), tallied=self.regions, safe=safe)
        # The cells that a rule marks are the same in every voyage, so that one proof serves all.
        layout = Layout(under_rule(setup, rule, Rng.of("map")), tuple(placed))
        if layout.setup.laws and self.landing & layout.blanks:
            layout = replace(layout, setup=replace(layout.setup, clearing=grid.grow(self.landing)))
        for law in layout.setup.laws:
            check_within(grid, layout.breaches(law), 0, f"breaks the rule that {law.words}")
        legible = sum(cells for total, cells in layout.sums.items() if total in LEGIBLE_SUMS)
        check_within(grid, layout.safe, legible, "has a clue that is too long for its cell")
        opened = layout.cascade(self.landing | self.opened)
        return Board(layout, opened, shown=goal.rules.shown_mines(self.targets))

    def fleet(self, goal: Goal, kinds: Sequence[FoeKind]) -> Fleet:
        """Each foe at the start of its path. The boats of a convoy follow a step apart."""
        foes: list[Foe] = []
        for kind, (cells, delay) in zip(kinds, self.paths, strict=False):
            for place in range(kind.convoy):
                foes.append(Foe.setting_out(len(foes), kind, cells, delay + place * kind.pace))
        return Fleet.of(foes, laps=goal.rules.sinks_foes)


def with_regions(drawing: Drawing, rows: Sequence[str] | None) -> Drawing:
    """`rows` is a second picture of the map, with a letter on each cell of a region."""
    if rows is None:
        return drawing
    grid, letters = drawing.grid, ascii_lowercase[:MOST_REGIONS]
    if [*map(len, rows)] != [grid.width] * grid.height:
        raise ValueError(f"regions must be as large as the map: {grid.height} rows of {grid.width}")
    drawn: defaultdict[str, Mask] = defaultdict(int)
    for row, text in enumerate(rows):
        for column, sign in enumerate(text):
            if sign in (GROUND, WATER):
                continue
            if sign not in letters:
                raise ValueError(
                    f"regions cannot hold {sign!r}; draw each with a letter from a to "
                    f"{letters[-1]}, and all else as {GROUND} or {WATER}"
                )
            if (row, column) not in grid:
                raise ValueError(f"regions has {sign} on water, at {cell_name((row, column))}")
            drawn[sign] |= grid.bit((row, column))
    for letter in letters[: len(drawn) or 1]:
        if letter not in drawn:
            raise ValueError(f"regions has no {letter}; letter them from a, without a gap")
        if drawn[letter] in (*grid.rows(), *grid.columns()):
            raise ValueError(
                f"regions has a whole row or column as {letter}; for those, give the island a "
                'rule with the part "totals"'
            )
    return replace(drawing, regions=tuple(drawn[letter] for letter in sorted(drawn)))


def draws_mines(rows: Sequence[str]) -> bool:
    return any(re.fullmatch(SYMBOL_PATTERN, sign) for sign in set("".join(rows)))


def parse_map(
    rows: Sequence[str],
    goal: Goal,
    worths: Sequence[int],
    foes: Sequence[str],
    paths: Sequence[str],
) -> Drawing:
    """A map that draws everything. Raises `ValueError`."""
    drawing = _read(rows, goal, worths, paths, is_whole=True)
    if goal.rules.sinks_foes and not foes:
        raise ValueError("a battle needs foes to sink")
    _check_one_path_each(foes, paths)
    return drawing


def parse_voyage_map(
    rows: Sequence[str],
    goal: Goal,
    worths: Sequence[int],
    foes: Sequence[str],
    paths: Sequence[str],
) -> Drawing:
    """What a map fixes of an island that is dealt. Raises `ValueError` if it cannot be dealt."""
    if paths:
        _check_one_path_each(foes, paths)
    drawing = _read(rows, goal, worths, paths, is_whole=draws_mines(rows))
    grid, landing = drawing.grid, drawing.landing
    marks = drawing.targets | grid.mask(drawing.chests)
    if grid.land.bit_count() < _LEAST_LAND:
        raise ValueError(f"map needs at least {_LEAST_LAND} cells of ground")
    if grid.flood(grid.land & -grid.land, grid.land) != grid.land:
        raise ValueError("map has ground in more than one piece; join it up")
    if landing.bit_count() > 1 or landing & ~outer_coast(grid):
        raise ValueError(f"map may have one {LANDING}, on a coast that faces the open sea")
    if (marks or paths) and not landing:
        raise ValueError(f"map has marks, chests or paths, so it needs a {LANDING} for the landing")
    if marks & grid.grow(landing):
        raise ValueError("map has a mark or a chest beside the landing; move it farther off")
    if goal.rules.marks_noun and drawing.targets.bit_count() > MOST_MARKS:
        raise ValueError(f"map has more than {MOST_MARKS} marks")
    return drawing


def _read(
    rows: Sequence[str], goal: Goal, worths: Sequence[int], paths: Sequence[str], *, is_whole: bool
) -> Drawing:
    if len({len(row) for row in rows}) > 1:
        raise ValueError(f"map has rows that differ in length; fill them out with {WATER}")
    frame = Grid.rectangle(len(rows[0]), len(rows))
    drawn: defaultdict[str, Mask] = defaultdict(int)
    for row, column in frame.cells(frame.land):
        drawn[rows[row][column]] |= frame.bit((row, column))

    mark = TARGET_SIGNS.get(goal.rules.targets, "")
    mines = {sign: cells for sign, cells in drawn.items() if re.fullmatch(SYMBOL_PATTERN, sign)}
    if strays := sorted(drawn.keys() - {WATER, GROUND, OPEN, LANDING, CHEST, mark, *mines}):
        raise ValueError(f"map of a {goal} cannot hold {strays[0]!r}; {_legend(goal)}")
    if drawn[OPEN] and not is_whole:
        raise ValueError(f"map has open cells, {OPEN}, so it must draw its mines too")
    if is_whole and drawn[LANDING].bit_count() != 1:
        raise ValueError(f"map needs exactly one {LANDING}, for the landing")
    if is_whole and mark and not drawn[mark]:
        raise ValueError(f"map of a {goal} needs a {mark}")
    if is_whole and mark == MARKED_MINE:
        mines[PLAIN.symbol] = drawn[PLAIN.symbol] | drawn[mark]
    chests = frame.cells(drawn[CHEST])
    if (chests or is_whole) and len(chests) != len(worths):
        raise ValueError(f"the map has {counted(len(chests), 'chest(s)')}; give each its worth")
    return Drawing(
        Grid(frame.width, frame.height, frame.land & ~drawn[WATER]),
        drawn[LANDING],
        drawn[mark],
        tuple(cell for _, cell in sorted(zip(worths, chests, strict=False))),
        drawn[OPEN],
        tuple(sorted(mines.items())),
        tuple(_path(frame, text) for text in paths),
    )


def _legend(goal: Goal) -> str:
    signs = (
        f"draw {WATER} for water, {GROUND} for ground, {OPEN} for open ground, {LANDING} for the "
        f"landing, {CHEST} for a chest, {PLAIN.symbol} or its kind's letter for a mine"
    )
    mark = TARGET_SIGNS.get(goal.rules.targets)
    return f"{signs}, and {mark} for {goal.rules.target_name}" if mark else signs


def _check_one_path_each(foes: Sequence[str], paths: Sequence[str]) -> None:
    if len(foes) != len(paths):
        raise ValueError(
            f"paths has {len(paths)} and foes has {len(foes)}; give each foe its path, such as "
            '"A2 F2 F5 after 3"'
        )


def _path(frame: Grid, text: str) -> DrawnPath:
    """From its corners, and perhaps a delay: `A2 F2 F5 after 3`."""
    parts = _PATH.fullmatch(" ".join(text.upper().replace(",", " ").split()))
    assert parts, "any line is corners"
    names = parts["corners"].split()
    try:
        corners = [parse_cell(frame, name) for name in names]
    except BadInput as fault:
        raise ValueError(f'paths: {fault}. A path is such as "A2 F2 F5 after 3"') from None
    for (one, other), (first, second) in zip(pairwise(corners), pairwise(names), strict=True):
        if one[0] != other[0] and one[1] != other[1]:
            raise ValueError(
                f"paths: {first} and {second} share no row or column; put a corner between them"
            )
    cells = through(corners) if corners else ()
    if not 1 < len(cells) <= _MOST_STEPS + 1:
        raise ValueError(f"paths: {text!r} must have from 1 to {_MOST_STEPS} steps")
    return DrawnPath(cells, int(parts["delay"] or 0))
