"""The English for cells, clues and kinds of mine, from which sentences are built."""

from __future__ import annotations

from roguesweeper.engine.clues import Clue, Display
from roguesweeper.engine.english import listed, number, with_article
from roguesweeper.engine.grid import AROUND, CORNERS, ORTHOGONAL, Area, Grid, Mask
from roguesweeper.engine.kinds import MineKind
from roguesweeper.engine.notation import cell_name, column_name
from roguesweeper.solver.constraints import Constraint, Source

_MOST_NAMED = 8


def so_many(count: int, noun: str) -> str:
    return f"{number(count)} {noun if count == 1 else plural(noun)}"


def plural(noun: str) -> str:
    if noun.endswith("fish"):
        return noun
    if noun.endswith("y") and noun[-2:-1] not in "aeiou":
        return f"{noun[:-1]}ies"
    return f"{noun}es" if noun.endswith(("s", "x", "z", "ch", "sh")) else f"{noun}s"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def named(grid: Grid, cells: Mask, last: str = "and") -> str:
    names = [cell_name(cell) for cell in grid.cells(cells)]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 2 :] = [f"{len(names) - _MOST_NAMED + 2} other cells"]
    return listed(names, last)


def are(grid: Grid, cells: Mask, singular: str, several: str) -> str:
    verb = f"is {singular}" if cells.bit_count() == 1 else f"are {several}"
    return f"{named(grid, cells)} {verb}"


def kind_name(kind: MineKind) -> str:
    name = (kind.name or kind.id.replace("_", " ")).lower()
    return "plain mine" if name == "mine" else name


def how_it_counts(kind: MineKind) -> str:
    """Such as "a keg counts 2"; empty for a kind that counts as plain mines do."""
    manners = [str(kind.weight)] * (kind.weight != 1)
    if sorted(kind.area) != list(AROUND):
        manners.append(_reach(kind.area))
    return f"{with_article(kind_name(kind))} counts {', '.join(manners)}" if manners else ""


def subject(constraint: Constraint, grid: Grid) -> str:
    """Such as "the 2 at C4" or "the total of row 3"."""
    if constraint.law:
        return "the rule"
    if constraint.reading:
        return (
            f"the {constraint.reading.name} {constraint.clue.value} at {cell_name(constraint.cell)}"
        )
    if constraint.source is Source.CLUE:
        return f"the {_shown(constraint.clue)} at {cell_name(constraint.cell)}"
    if constraint.source is Source.COUNT:
        return f"the {kind_name(constraint.kind) if constraint.kind else 'mine'} count"
    if constraint.region:
        return f"the total of region {constraint.region}"
    row, column = grid.cells(constraint.scope)[0]
    if constraint.scope == grid.row(row):
        return f"the total of row {row + 1}"
    if constraint.scope == grid.column(column):
        return f"the total of column {column_name(column)}"
    return f"the total of the area from {cell_name((row, column))}"


def _shown(clue: Clue) -> str:
    match clue.display:
        case Display.BLANK:
            return "blank"
        case Display.EXACT:
            return str(clue.value)
        case Display.READING:
            return "marked clue"
        case Display.TABLE:
            assert clue.table
            return f"{clue.table.name} {clue.value}"
        case Display.PARITY:
            return "odd clue" if clue.value else "even clue"
        case Display.RANGE:
            between = "or" if clue.spread == 1 else "to"
            return f"{clue.value}-{between}-{clue.value + clue.spread}"
        case Display.MIRAGE:
            low, high = clue.value - clue.spread, clue.value + clue.spread
            return f"mirage {clue.value} (really {low} or {high})"


def _reach(area: Area) -> str:
    if len(area) == 8 and all(abs(down * right) == 2 for down, right in area):
        return "a knight's move away"
    ways = {ORTHOGONAL: "straight up, down and across", CORNERS: "diagonally"}
    for directions, way in ways.items():
        reaches = sorted({max(map(abs, offset)) for offset in area})
        if {(far * down, far * right) for down, right in directions for far in reaches} == {*area}:
            return f"only {way}{_how_far(reaches)}"
    return "only where its picture in the legend shows"


def _how_far(reaches: list[int]) -> str:
    if reaches == [1]:
        return ""
    if len(reaches) == 1:
        return f", from exactly {number(reaches[0])} cells away"
    return f", from {listed(map(number, reaches), 'or')} cells away"
