"""How a save holds an island's foes and the moves that stop them. `foes` knows no pydantic."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Annotated

from pydantic import Field, StrictBool, StrictInt, StrictStr

from roguesweeper.campaign.planned_move import PlannedMove
from roguesweeper.campaign.saved_types import Amount, SavedAs
from roguesweeper.engine.cell_names import cells_text, parse_land_cell, parse_land_cells
from roguesweeper.engine.grid import Cell, Grid
from roguesweeper.engine.notation import cell_name
from roguesweeper.foes.fleet import Fleet, Foe
from roguesweeper.foes.kinds import FoeKind, Side
from roguesweeper.foes.paths import Path
from roguesweeper.packs.fields import Id

_HEADINGS = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}
_LETTERS = {offset: letter for letter, offset in _HEADINGS.items()}
_FIRES = " fires "
_Place = Annotated[StrictInt, Field(ge=-1, le=99)]


def _path(start: Cell, course: str) -> Path:
    path = [start]
    for down, right in map(_HEADINGS.__getitem__, course):
        path.append((path[-1][0] + down, path[-1][1] + right))
    return tuple(path)


def _course(path: Path) -> str:
    return "".join(_LETTERS[to[0] - at[0], to[1] - at[1]] for at, to in pairwise(path))


@dataclass(frozen=True)
class _FoeTable:
    number: Amount
    kind: Id
    start: tuple[_Place, _Place]
    """Its row and column, from 0. A cell's name would not do, since it may be off the board."""
    course: Annotated[StrictStr, Field(pattern=r"^[NESW]{1,99}$")]
    pips: Annotated[StrictInt, Field(ge=1, le=999)]
    wait: Annotated[StrictInt, Field(ge=1, le=9999)]
    step: _Place
    acted: Amount
    has_lapped: StrictBool
    shield: Side | None = None

    @classmethod
    def of(cls, foe: Foe) -> "_FoeTable":
        same = {name: it for name, it in vars(foe).items() if name not in ("kind", "path")}
        return cls(kind=foe.kind.id, start=foe.path[0], course=_course(foe.path), **same)

    def foe(self) -> Foe:
        """Its kind has only its id, until the reader gives it that of the run's content."""
        own = ("kind", "start", "course")
        same = {name: it for name, it in vars(self).items() if name not in own}
        return Foe(**same, kind=FoeKind(self.kind), path=_path(self.start, self.course))


@dataclass(frozen=True)
class _FleetTable:
    foes: Annotated[
        tuple[Annotated[Foe, SavedAs(_FoeTable, _FoeTable.foe, _FoeTable.of)], ...],
        Field(max_length=99),
    ]
    numbered: Amount
    laps: StrictBool


def _read_moves(grid: Grid, text: str) -> tuple[PlannedMove, ...]:
    parts = (move.partition(_FIRES) for move in text.split(", ") if move)
    return tuple(
        PlannedMove(parse_land_cell(grid, at), parse_land_cells(grid, it)) for at, _, it in parts
    )


@lru_cache(maxsize=1)
def _moves_text(grid: Grid, moves: tuple[PlannedMove, ...]) -> str:
    return ", ".join(
        cell_name(cell) + (_FIRES + cells_text(grid, chain) if chain else "")
        for cell, chain, _ in moves
    )


SavedFleet = Annotated[
    Fleet, SavedAs(_FleetTable, lambda it: Fleet(**vars(it)), lambda it: _FleetTable(**vars(it)))
]
SavedMoves = Annotated[
    tuple[PlannedMove, ...], SavedAs(StrictStr, _read_moves, _moves_text, with_grid=True)
]
