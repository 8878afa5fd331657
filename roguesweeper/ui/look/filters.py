"""Line filters that fit the whole screen to the terminal, so that no widget has to."""

from functools import cache, lru_cache

from rich.color import Color as RichColor
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter

from roguesweeper.packs.contrast import READABLE, channels, contrast
from roguesweeper.ui.look.ascii import to_ascii
from roguesweeper.ui.look.themes import Depth, Look

_SIXTEEN = (
    *("#000000", "#cd0000", "#00cd00", "#cdcd00", "#0000ee", "#cd00cd", "#00cdcd", "#e5e5e5"),
    *("#7f7f7f", "#ff0000", "#00ff00", "#ffff00", "#5c5cff", "#ff00ff", "#00ffff", "#ffffff"),
)
"""The 16 ANSI colours, as xterm shows them."""
_CUBE = (0, 95, 135, 175, 215, 255)
_HUE_WEIGHT = {Depth.SIXTEEN: 3.0, Depth.INDEXED: 1.5}
_PASTEL = 60
_PIXEL_GLYPHS = frozenset(" ▀▄█")


class AsciiFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(to_ascii(text), style) for text, style, _ in segments]


class DepthFilter(LineFilter):
    """Picks the terminal's colours. Rich's own choice can leave text and ground the same."""

    def __init__(self, depth: Depth) -> None:
        super().__init__()
        self._depth = depth

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            Segment(text, style and _fitted(style, self._depth, _PIXEL_GLYPHS.issuperset(text)))
            for text, style, _ in segments
        ]


def filters_for(look: Look) -> list[LineFilter]:
    filters: list[LineFilter] = [AsciiFilter()] if look.ascii else []
    return filters if look.depth is Depth.TRUE else [*filters, DepthFilter(look.depth)]


@cache
def terminal_colours(depth: Depth) -> dict[str, int]:
    """Each colour with its number. With 256, the first 16 are left out: players change them."""
    if depth is Depth.SIXTEEN:
        return {colour: number for number, colour in enumerate(_SIXTEEN)}
    cube = [(red, green, blue) for red in _CUBE for green in _CUBE for blue in _CUBE]
    greys = [(level, level, level) for level in range(8, 248, 10)]
    return {"#" + bytes(rgb).hex(): number for number, rgb in enumerate(cube + greys, 16)}


@lru_cache(4096)
def fit(ink: str, paper: str, depth: Depth) -> tuple[str, str]:
    """The nearest pair that the terminal has and that keeps readable text readable."""
    fitted_paper = _nearest_first(paper, depth)[0]
    wanted = contrast(ink, paper)
    least = READABLE if wanted >= READABLE else min(wanted, 1.2)
    inks = _nearest_first(_vivid(ink) if depth is Depth.SIXTEEN else ink, depth)
    return next((c for c in inks if contrast(c, fitted_paper) >= least), inks[0]), fitted_paper


@lru_cache(4096)
def _fitted(style: Style, depth: Depth, is_picture: bool) -> Style:
    if depth is Depth.NONE:
        return style.without_color + Style.from_meta(style.meta)
    ink, paper = (c and c.get_truecolor().hex for c in (style.color, style.bgcolor))
    # A blank in reverse video must get the colour of the text that it goes with.
    if ink and paper and (style.reverse or not is_picture):
        ink, paper = fit(ink, paper, depth)
    numbers = terminal_colours(depth)
    colours = (
        RichColor.from_ansi(numbers[_nearest_first(c, depth)[0]]) if c else None
        for c in (ink, paper)
    )
    return style + Style.from_color(*colours)


def _vivid(colour: str) -> str:
    """Saturates a pastel, whose nearest ANSI colour would otherwise be white."""
    low, high = min(channels(colour)), max(channels(colour))
    if high - low < _PASTEL:
        return colour
    return "#" + bytes(high * (part - low) // (high - low) for part in channels(colour)).hex()


@lru_cache(1024)
def _nearest_first(colour: str, depth: Depth) -> list[str]:
    light, warm, green = _ycocg(colour)
    weight = _HUE_WEIGHT[depth]

    def distance(other: str) -> float:
        other_light, other_warm, other_green = _ycocg(other)
        hue = (warm - other_warm) ** 2 + (green - other_green) ** 2
        return (light - other_light) ** 2 + weight * hue

    return sorted(terminal_colours(depth), key=distance)


@cache
def _ycocg(colour: str) -> tuple[float, float, float]:
    """Lightness and two axes of hue (YCoCg)."""
    red, green, blue = channels(colour)
    return (red + 2 * green + blue) / 4, (red - blue) / 2, (2 * green - red - blue) / 4
