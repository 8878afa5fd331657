"""The colours of each theme, and what the terminal can make of them."""

from dataclasses import dataclass, replace
from enum import IntEnum

from textual.theme import Theme


@dataclass(frozen=True)
class Palette:
    dark: bool
    background: str
    surface: str
    panel: str
    text: str
    muted: str
    line: str
    primary: str
    gold: str
    good: str
    bad: str
    tide: str
    prize: str
    water: str
    shallows: str
    sand: str
    land: str
    ground: str
    """An open cell."""
    flag: str
    paper: str
    ink: str
    digits: tuple[str, ...]
    """The colours of the clues 1 to 8."""
    negative: str


DARK = Palette(
    dark=True,
    background="#0b1520",
    surface="#112030",
    panel="#1a2f44",
    text="#e6edf3",
    muted="#97abbd",
    line="#3a5873",
    primary="#5fd0dc",
    gold="#f5c451",
    good="#7fdc92",
    bad="#ff7b72",
    tide="#6cb6ff",
    prize="#dfa8ff",
    water="#14506e",
    shallows="#3fa7b0",
    sand="#dfc792",
    land="#6f9a4d",
    ground="#352c21",
    flag="#b8352c",
    paper="#e9d9b0",
    ink="#43301c",
    digits=("#7cc0ff", "#84e08a", "#ff8577", "#cfa3ff", "#ffc257", "#5fe3d6", "#ff9ed2", "#f0f0f0"),
    negative="#ff9ef0",
)
LIGHT = Palette(
    dark=False,
    background="#fbf7ec",
    surface="#f2ebd9",
    panel="#e4dac0",
    text="#1f2a36",
    muted="#535e6a",
    line="#ab9f80",
    primary="#086273",
    gold="#7d5400",
    good="#1a6a2e",
    bad="#b0231b",
    tide="#135ab0",
    prize="#6a2cb8",
    water="#8fcbe6",
    shallows="#cdf1ec",
    sand="#e6c987",
    land="#93c266",
    ground="#fbf2d9",
    flag="#c0342a",
    paper="#f3e5bf",
    ink="#43301c",
    digits=("#1253c4", "#17702a", "#c0231b", "#6a2cb8", "#8f4a00", "#00696e", "#a81c6d", "#222222"),
    negative="#a3129a",
)
# Blue against orange, with steps in lightness, where the other themes set green against red.
COLOUR_BLIND = replace(
    DARK,
    good="#6cc0ff",
    bad="#ff9d3b",
    gold="#f0e442",
    tide="#c9d6ff",
    land="#7d8896",
    flag="#f09a1a",
    ground="#1d1f24",
    digits=("#56b4e9", "#f0e442", "#ff8a3d", "#ffffff", "#e08fc0", "#3fd0a4", "#b5b0ff", "#c8c8c8"),
    negative="#e08fc0",
)
PALETTES = {"dark": DARK, "light": LIGHT, "colour-blind": COLOUR_BLIND}

_VARIABLES = (
    *("muted", "line", "gold", "good", "bad", "tide", "prize"),
    *("water", "shallows", "sand", "land", "paper", "ink"),
)


class Depth(IntEnum):
    """How many colours the terminal shows."""

    NONE = 0
    SIXTEEN = 16
    INDEXED = 256
    TRUE = 1 << 24


@dataclass(frozen=True)
class Look:
    """Everything that decides how something is drawn."""

    palette: Palette = DARK
    depth: Depth = Depth.TRUE
    ascii: bool = False

    @property
    def plain(self) -> bool:
        """Whether shades are lost, so that states have to differ by glyph."""
        return self.depth <= Depth.SIXTEEN

    @property
    def sprites(self) -> bool:
        """Whether a sprite can be drawn in colour, for which 16 flat ones are enough."""
        return self.depth is not Depth.NONE and not self.ascii

    @property
    def blocks(self) -> bool:
        """Whether a character can be drawn as two pixels, with a half block."""
        return not self.plain and not self.ascii


def textual_theme(name: str, palette: Palette) -> Theme:
    variables = {variable: getattr(palette, variable) for variable in _VARIABLES}
    for state in ("", "-hover", "-active"):
        variables[f"scrollbar{state}"] = palette.primary if state else palette.line
        variables[f"scrollbar-background{state}"] = palette.surface
    return Theme(
        name,
        primary=palette.primary,
        secondary=palette.tide,
        accent=palette.gold,
        warning=palette.gold,
        error=palette.bad,
        success=palette.good,
        foreground=palette.text,
        background=palette.background,
        surface=palette.surface,
        panel=palette.panel,
        dark=palette.dark,
        variables=variables,
    )
