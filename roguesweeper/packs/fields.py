"""The base class and the bounded types from which every content model is built."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StrictInt, StrictStr

from roguesweeper.packs.problems import is_control

_LONGEST_SPELLING = 8
"""No one character decomposes into as many."""


class Model(BaseModel):
    """A table of a pack or a save. The docstring under a field is its text in the reference."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        defer_build=True,
        serialize_by_alias=True,
    )

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        """Pydantic also copies each `cached_property`, which an update would leave stale."""
        copy = super().model_copy(update=update, deep=deep)
        for cached in vars(copy).keys() - type(self).model_fields.keys():
            del vars(copy)[cached]
        return copy


@dataclass(frozen=True)
class Ref:
    """Marks a field that holds the id of an entry in `table`."""

    table: str


def _composed(text: str) -> str:
    """Some editors save an accented letter as two characters.

    A few letters grow under NFC, and a save could then not hold the text within its limit.
    """
    return min(unicodedata.normalize("NFC", text), text, key=len)


def _printable(text: str) -> str:
    for character in "" if text.isprintable() else text:
        if is_control(character):
            kind = "a line break" if character == "\n" else "a control character"
            raise ValueError(f"text cannot hold {kind} (U+{ord(character):04X}); take it out")
    return _composed(text)


def is_one_column(character: str) -> bool:
    is_wide = unicodedata.east_asian_width(character) in "WF"
    return not is_wide and unicodedata.category(character)[0] not in "CMZ"


def _one_column(text: str) -> str:
    glyph = _composed(text[:_LONGEST_SPELLING])
    if len(glyph) != 1 or not is_one_column(glyph):
        raise ValueError("a glyph must be one character, one column wide, so no emoji; try ✶ or ◉")
    return glyph


def _no_digit(glyph: str) -> str:
    if glyph.isnumeric():
        raise ValueError(f"{glyph} would be read as a clue; try ✶ or ◉")
    return glyph


ID_PATTERN = r"^[a-z0-9][a-z0-9_-]*$"
COLOUR_PATTERN = r"^#[0-9a-fA-F]{6}$"
SYMBOL_PATTERN = r"^[*A-EG-Za-z]$"
MAX_ID = 40
TEXT, GLYPH = "text", "glyph"
"""Formats, which the JSON Schema spells out as patterns."""
_IS_TEXT, _IS_GLYPH = (Field(json_schema_extra={"format": name}) for name in (TEXT, GLYPH))

Id = Annotated[StrictStr, Field(pattern=ID_PATTERN, max_length=MAX_ID)]
Name = Annotated[
    StrictStr, Field(min_length=1, max_length=24), AfterValidator(_printable), _IS_TEXT
]
Line = Annotated[StrictStr, Field(max_length=120), AfterValidator(_printable), _IS_TEXT]
Paragraph = Annotated[StrictStr, Field(max_length=400), AfterValidator(_printable), _IS_TEXT]
Deed = Annotated[
    StrictStr, Field(min_length=1, max_length=60), AfterValidator(_printable), _IS_TEXT
]
Glyph = Annotated[StrictStr, AfterValidator(_one_column), _IS_GLYPH]
BoardGlyph = Annotated[Glyph, AfterValidator(_no_digit)]
Colour = Annotated[StrictStr, Field(pattern=COLOUR_PATTERN)]
ArtRow = Annotated[StrictStr, Field(max_length=28), AfterValidator(_printable), _IS_TEXT]
Art = Annotated[tuple[ArtRow, ...], Field(max_length=8)]

Count = Annotated[StrictInt, Field(ge=0, le=999)]
Signed = Annotated[StrictInt, Field(ge=-999, le=999)]
Positive = Annotated[StrictInt, Field(ge=1, le=999)]
Percent = Annotated[StrictInt, Field(ge=0, le=100)]

MineId = Annotated[Id, Ref("mines")]
FoeId = Annotated[Id, Ref("foes")]
RuleId = Annotated[Id, Ref("rules")]
RelicId = Annotated[Id, Ref("relics")]
ToolId = Annotated[Id, Ref("tools")]
ShipId = Annotated[Id, Ref("ships")]
SeaId = Annotated[Id, Ref("seas")]

MAX_LIST = 12
"""The most items in a list of conditions, effects, modifiers or reactions."""
