"""Types for the fields of the dataclasses that saves and profiles hold.

To the game each is a plain `int`, `str`, `Cell` or `Mask`, and building a dataclass checks nothing.
Pydantic reads the annotations when storage writes or reads a file, so a field with one of these
types is saved with no further code. A value that has outgrown its bound is written as the bound, so
that the file still opens. Cells need the board's `Grid` as pydantic's context.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from typing import Annotated, Any

from pydantic import (
    AwareDatetime,
    Field,
    GetCoreSchemaHandler,
    StrictInt,
    StrictStr,
)
from pydantic_core import CoreSchema, core_schema

from roguesweeper.engine.cell_names import cells_text, parse_land_cell, parse_land_cells
from roguesweeper.engine.escapes import escape, unescape
from roguesweeper.engine.figures import PLACES, Exact, in_full, to_places
from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.engine.notation import cell_name

_MAX_DIGITS = 320


@dataclass(frozen=True)
class SavedAs:
    """An annotation for a value that a file holds as another type, `form`."""

    form: Any
    read: Callable[..., Any]
    write: Callable[..., Any]
    with_grid: bool = False
    """If so, `read` and `write` take the board's grid before the value."""

    def __get_pydantic_core_schema__(self, _: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        form = handler.generate_schema(self.form)
        serializer = core_schema.plain_serializer_function_ser_schema(
            self._called(self.write), info_arg=True, return_schema=form
        )
        return core_schema.with_info_after_validator_function(
            self._called(self.read), form, serialization=serializer
        )

    def _called(self, convert: Callable[..., Any]) -> Callable[[Any, Any], Any]:
        if self.with_grid:
            return lambda value, info: convert(info.context, value)
        return lambda value, _: convert(value)


def _between(low: int, high: int) -> SavedAs:
    form = Annotated[StrictInt, Field(ge=low, le=high)]
    return SavedAs(form, int, lambda number: max(low, min(high, number)))


def points_text(points: int) -> str:
    return str(min(points, 10**_MAX_DIGITS - 1))


def exact_text(number: Exact) -> str:
    return in_full(number).replace(",", "")


def _read_exact(text: str) -> Exact:
    return to_places(Fraction(text))


MAX_AMOUNT = 999_999
"""No purse, tide or counter grows past this, whatever a mod does."""
Index = Annotated[int, _between(0, 99)]
Amount = Annotated[int, _between(0, MAX_AMOUNT)]
BigAmount = Annotated[int, _between(0, 10**15)]
Change = Annotated[int, _between(-(10**15), 10**15)]

_Digits = Annotated[StrictStr, Field(pattern=rf"^[0-9]{{1,{_MAX_DIGITS}}}$")]
_DECIMAL = rf"[0-9]{{1,{_MAX_DIGITS}}}(\.[0-9]{{1,{PLACES}}})?"
_Decimal = Annotated[StrictStr, Field(pattern=f"^{_DECIMAL}$")]
_SignedDecimal = Annotated[StrictStr, Field(pattern=f"^-?{_DECIMAL}$")]
Points = Annotated[int, SavedAs(_Digits, int, points_text)]
"""A score. It is saved as text, since it may outgrow TOML's integers."""
Factor = Annotated[Exact, SavedAs(_Decimal, _read_exact, exact_text)]
"""A haul or a wind, saved as text such as "1.45"."""
FactorChange = Annotated[Exact, SavedAs(_SignedDecimal, _read_exact, exact_text)]

Timestamp = Annotated[datetime, AwareDatetime, Field(strict=True)]
"""Any year will do, since the game writes whatever the clock says."""
AnyText = Annotated[str, SavedAs(StrictStr, unescape, escape)]
RunId = Annotated[StrictStr, Field(pattern=r"^[0-9a-f]{16}$")]
EntryName = Annotated[StrictStr, Field(pattern=r"^[a-z]{1,20}\.[a-z0-9][a-z0-9_-]{0,39}$")]
"""An entry with its table, such as `mines.keg`."""

LandCell = Annotated[
    Cell, SavedAs(StrictStr, parse_land_cell, lambda _, cell: cell_name(cell), with_grid=True)
]
LandCells = Annotated[Mask, SavedAs(StrictStr, parse_land_cells, cells_text, with_grid=True)]
