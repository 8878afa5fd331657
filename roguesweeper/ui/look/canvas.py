"""A picture made of characters: two square pixels to each, with text written over them."""

from collections.abc import Iterable
from functools import lru_cache

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from roguesweeper.ui.look.colours import mix

Glyph = tuple[str, Style]
"""One character, one column wide."""


@lru_cache(4096)
def pen(ink: str | None, paper: str, attributes: str = "") -> Style:
    """A style. `attributes` are Rich's, such as `bold underline`."""
    return Style.parse(f"{attributes} {ink or ''} on {paper}")


@lru_cache(4096)
def two_pixels(upper: str, lower: str, blocks: bool) -> Glyph:
    if upper == lower or not blocks:
        return " ", pen(None, lower)
    return "▄", pen(lower, upper)


def strip_of(glyphs: Iterable[Glyph]) -> Strip:
    segments, text, current, width = [], "", None, 0
    for character, style in glyphs:
        # Pens are cached, so identity is a quick test of equality.
        if style is not current and text:
            segments.append(Segment(text, current))
            text = ""
        text, current, width = text + character, style, width + 1
    return Strip([*segments, Segment(text, current)], width)


def one_column_each(text: str) -> str:
    """A canvas holds one character to a column, so any wider or narrower one is replaced."""
    return "".join(character if cell_len(character) == 1 else "?" for character in text)


class Canvas:
    """Whatever is drawn outside it is dropped."""

    def __init__(self, width: int, height: int, colour: str, blocks: bool) -> None:
        self.width, self.height = width, height
        self.pixels = [[colour] * width for _ in range(2 * height)]
        self.blocks = blocks
        self._text: list[dict[int, tuple[str, str, str]]] = [{} for _ in range(height)]

    def plot(self, x: int, pixel_y: int, colour: str) -> None:
        if 0 <= x < self.width and 0 <= pixel_y < 2 * self.height:
            self.pixels[pixel_y][x] = colour

    def tint(self, x: int, pixel_y: int, colour: str, share: float) -> None:
        """Mix that share of the colour into a pixel."""
        if 0 <= x < self.width and 0 <= pixel_y < 2 * self.height:
            self.pixels[pixel_y][x] = mix(self.pixels[pixel_y][x], colour, share)

    def write(self, x: int, y: int, text: str, ink: str, attributes: str = "") -> None:
        """Text on line `y`, over whatever colour lies there. Its spaces draw nothing."""
        for column, character in enumerate(text, x):
            if character != " " and 0 <= column < self.width and 0 <= y < self.height:
                self._text[y][column] = character, ink, attributes

    def erase(self, x: int, y: int) -> None:
        """Remove the text from one character."""
        if 0 <= y < self.height:
            self._text[y].pop(x, None)

    def paper(self, x: int, y: int) -> str:
        """The colour that text would stand on."""
        upper, lower = self.pixels[2 * y][x], self.pixels[2 * y + 1][x]
        return mix(upper, lower, 0.5) if self.blocks else lower

    def glyphs(self, y: int) -> list[Glyph]:
        pairs = zip(self.pixels[2 * y], self.pixels[2 * y + 1], strict=True)
        line = [two_pixels(upper, lower, self.blocks) for upper, lower in pairs]
        for x, (character, ink, attributes) in self._text[y].items():
            line[x] = character, pen(ink, self.paper(x, y), attributes)
        return line

    def strip(self, y: int) -> Strip:
        return strip_of(self.glyphs(y))
