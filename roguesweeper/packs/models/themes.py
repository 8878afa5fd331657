"""Colour themes that a mod adds to those in Settings."""

from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from roguesweeper.packs.contrast import READABLE, contrast
from roguesweeper.packs.fields import Colour, Id, Model
from roguesweeper.packs.shipped import THEMES

PAPERS = ("background", "surface", "panel")
INKS = ("text", "muted", "primary", "gold", "good", "bad", "tide", "prize")
"""The colours of words, which can stand on any of the `PAPERS`."""


def _is_new(theme: str) -> str:
    if theme in THEMES:
        raise ValueError(f"the game has a theme called {theme}; choose another id")
    return theme


ThemeId = Annotated[Id, AfterValidator(_is_new)]


class Theme(Model):
    """A colour theme, listed in Settings by its id.

    A colour that is left out comes from the game's dark or light theme, whichever suits the
    background. A colour of words needs a contrast of 4.5 with `background`, `surface` and `panel`.
    """

    background: Colour
    surface: Colour
    """Behind dialogs."""
    panel: Colour
    """Behind the bars at the top and the foot."""
    text: Colour
    muted: Colour | None = None
    primary: Colour | None = None
    """Headings and the chosen line."""
    gold: Colour | None = None
    """Coins, scores and keys."""
    good: Colour | None = None
    bad: Colour | None = None
    tide: Colour | None = None
    prize: Colour | None = None
    line: Colour | None = None
    """Borders."""
    water: Colour | None = None
    shallows: Colour | None = None
    sand: Colour | None = None
    land: Colour | None = None
    """With the three above, a board that has no sea to colour it."""
    ground: Colour | None = None
    """An open cell."""
    flag: Colour | None = None
    digits: Annotated[tuple[Colour, ...], Field(min_length=8, max_length=8)] | None = None
    """The clues 1 to 8. Each is lightened or darkened until it reads on the ground."""

    @model_validator(mode="after")
    def _can_be_read(self) -> Self:
        colours = self.model_dump(exclude_none=True)
        for ink in filter(colours.__contains__, INKS):
            for paper in PAPERS:
                if (found := contrast(colours[ink], colours[paper])) < READABLE:
                    raise ValueError(
                        f"{ink} cannot be read on {paper}: their contrast is {int(found * 10) / 10}"
                        f", and it must be {READABLE} or more"
                    )
        return self
