"""Pictures in pixels, and the entries that show one."""

from functools import cached_property
from textwrap import dedent
from typing import Annotated, Literal, Self

from pydantic import Field, StrictStr, model_validator

from roguesweeper.packs.fields import Art, Colour, Id, Model, Ref

WIDEST, TALLEST = 32, 16
_GAPS = ". "
_PALETTE = {
    "k": ("black", "#17121c", "#000000"),
    "d": ("slate", "#45475c", "#7f7f7f"),
    "e": ("grey", "#7d8494", "#7f7f7f"),
    "l": ("light grey", "#b9c2cc", "#e5e5e5"),
    "w": ("white", "#fdfaf0", "#ffffff"),
    "c": ("cream", "#d9d2c0", "#e5e5e5"),
    "r": ("red", "#d9433b", "#ff0000"),
    "m": ("maroon", "#8f2634", "#cd0000"),
    "o": ("orange", "#f08a3c", "#cdcd00"),
    "y": ("yellow", "#ffd75e", "#ffff00"),
    "a": ("sand", "#dfc792", "#cdcd00"),
    "s": ("skin", "#f0b48a", "#ffff00"),
    "h": ("wood", "#b06a34", "#cdcd00"),
    "t": ("dark wood", "#6e3d1e", "#cd0000"),
    "g": ("green", "#66bd55", "#00ff00"),
    "f": ("dark green", "#2f7546", "#00cd00"),
    "q": ("teal", "#35b0a6", "#00cdcd"),
    "i": ("ice", "#a8e8f0", "#00ffff"),
    "b": ("blue", "#4585e0", "#5c5cff"),
    "n": ("navy", "#2b4494", "#0000ee"),
    "p": ("pink", "#ee8ab4", "#ff00ff"),
    "v": ("violet", "#9a66d6", "#cd00cd"),
    "u": ("dark violet", "#5f3d91", "#0000ee"),
}
"""Each letter's name, its colour, and the one of a terminal's 16 that stands in for it."""
AMONG_SIXTEEN = {colour: flat for _, colour, flat in _PALETTE.values()}

Pixels = tuple[tuple[str | None, ...], ...]
"""Rows of equal length. Each pixel is a colour, or None where the ground shows through."""
SpriteId = Annotated[Id, Ref("sprites")]
SkyName = Literal["night", "dawn", "day", "dusk", "fog", "gale"]
_LETTERS = ", ".join(f"`{letter}` {name}" for letter, (name, *_) in _PALETTE.items())


class Sprite(Model):
    """A picture in pixels, two to a character. In a scene, its last row lies on the water."""

    pixels: Annotated[
        StrictStr,
        Field(
            max_length=2000,
            description=f"Up to {TALLEST} lines of {WIDEST} letters. `.` is a gap; {_LETTERS}.",
        ),
    ]
    colours: dict[Annotated[StrictStr, Field(pattern=r"^[A-Za-z0-9]$")], Colour] = Field(
        default_factory=dict
    )
    """More letters, or other colours for the usual ones."""

    @model_validator(mode="after")
    def _can_be_drawn(self) -> Self:
        lines = self._lines
        if not self.pixels.strip(f"{_GAPS}\r\n\t"):
            raise ValueError("pixels has nothing in it to draw")
        if len(lines) > TALLEST or max(map(len, lines)) > WIDEST:
            size = f"{max(map(len, lines))} wide and {len(lines)} high"
            raise ValueError(f"pixels is {size}; the most is {WIDEST} by {TALLEST}")
        known = {*_GAPS, *_PALETTE, *self.colours}
        for number, line in enumerate(lines, 1):
            if unknown := set(line) - known:
                raise ValueError(
                    f"row {number} of pixels has {min(unknown)!r}, which is no colour; "
                    "use a letter from the reference, or add it to colours"
                )
        return self

    @property
    def _lines(self) -> list[str]:
        lines = [line.strip() and line.rstrip() for line in self.pixels.splitlines()]
        return dedent("\n".join(lines)).strip("\n").split("\n")

    @cached_property
    def rows(self) -> Pixels:
        colours = {letter: colour for letter, (_, colour, _) in _PALETTE.items()} | self.colours
        width = max(map(len, self._lines))
        return tuple(tuple(map(colours.get, line.ljust(width))) for line in self._lines)


class Pictured(Model):
    """What has a picture."""

    sprite: SpriteId | None = None
    """Its picture, in pixels."""
    art: Art = ()
    """Its picture as rows of text: shown in ASCII, without colour, or if it has no `sprite`."""
