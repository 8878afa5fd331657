"""Laws and readings in a save, each written as the part of a rule that would give it."""

from collections.abc import Mapping

from roguesweeper.engine.connection import Connected
from roguesweeper.engine.grid import Offset
from roguesweeper.engine.laws import Law, Lines, Neighbours, Shapes
from roguesweeper.engine.readings import Difference, Reading, Runs, Sight
from roguesweeper.packs.vocabulary.pictures import picture_of
from roguesweeper.storage.toml_text import Table


def part_table(rule: Law | Reading) -> Table:
    fields: Table
    match rule:
        case Shapes(_, shapes, least, most):
            drawn = [_rows(dict.fromkeys(shape, "x")) for shape in shapes]
            fields = {"shapes": drawn, "turned": False, "least": least, "most": most}
        case Neighbours(_, area, least, most):
            fields = {"area": picture_of(area), "least": least, "most": most}
        case Lines(_, rows, columns, mines):
            fields = {"mines": mines, "rows": rows, "columns": columns}
        case Connected(_, corners):
            fields = {"corners": corners}
        case Runs(_, shows):
            fields = {"shows": shows.value}
        case Difference(_, plus, minus, signed):
            ring = dict.fromkeys(plus, "+") | dict.fromkeys(minus, "-")
            fields = {"ring": _round_centre(ring), "signed": signed}
        case Sight(_, directions, farthest):
            fields = {"directions": picture_of(directions), "farthest": farthest}
        case _:
            raise TypeError(f"a save has no form for {rule}")
    return {"part": type(rule).__name__.lower(), "name": rule.name, **fields}


def _round_centre(marks: Mapping[Offset, str]) -> list[str]:
    reach = max(abs(steps) for offset in marks for steps in offset)
    return _rows({(-reach, -reach): ".", (reach, reach): ".", (0, 0): "o", **marks})


def _rows(marks: Mapping[Offset, str]) -> list[str]:
    rows, columns = (range(min(side), max(side) + 1) for side in zip(*marks, strict=True))
    return ["".join(marks.get((row, column), ".") for column in columns) for row in rows]
