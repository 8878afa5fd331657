"""The bounded types from which every content model is built."""

import unicodedata
from dataclasses import dataclass
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StrictInt, StrictStr


class Model(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", use_attribute_docstrings=True, defer_build=True
    )


@dataclass(frozen=True)
class Ref:
    """Marks a field that holds the id of an entry in `table`."""

    table: str


def _printable(text: str) -> str:
    for character in text:
        if unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp"):
            raise ValueError(f"control character U+{ord(character):04X} is not allowed")
    return text


def _one_column(glyph: str) -> str:
    wide = len(glyph) != 1 or unicodedata.east_asian_width(glyph) in "WF"
    if wide or unicodedata.category(glyph)[0] in "CMZ":
        raise ValueError("a glyph must be one character, one column wide")
    return glyph


Id = Annotated[StrictStr, Field(pattern=r"^[a-z0-9][a-z0-9_-]*$", max_length=40)]
Name = Annotated[StrictStr, Field(min_length=1, max_length=24), AfterValidator(_printable)]
Line = Annotated[StrictStr, Field(max_length=120), AfterValidator(_printable)]
Paragraph = Annotated[StrictStr, Field(max_length=400), AfterValidator(_printable)]
Glyph = Annotated[StrictStr, AfterValidator(_one_column)]
Colour = Annotated[StrictStr, Field(pattern=r"^#[0-9a-fA-F]{6}$")]
ArtRow = Annotated[StrictStr, Field(max_length=28), AfterValidator(_printable)]
Art = Annotated[tuple[ArtRow, ...], Field(max_length=8)]

Count = Annotated[StrictInt, Field(ge=0, le=999)]
Signed = Annotated[StrictInt, Field(ge=-999, le=999)]
Positive = Annotated[StrictInt, Field(ge=1, le=999)]
Percent = Annotated[StrictInt, Field(ge=0, le=100)]

MineId = Annotated[Id, Ref("mines")]
RuleId = Annotated[Id, Ref("rules")]
RelicId = Annotated[Id, Ref("relics")]
ToolId = Annotated[Id, Ref("tools")]
ShipId = Annotated[Id, Ref("ships")]
SeaId = Annotated[Id, Ref("seas")]

MAX_LIST = 12
"""The most items in a list of conditions, effects, modifiers or reactions."""
