"""An entry's own picture: its sprite, fitted to the terminal, or else its rows of text."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from textual.content import Content

from roguesweeper.packs.contrast import channels
from roguesweeper.packs.models.content import Content as Packs
from roguesweeper.packs.models.sprites import AMONG_SIXTEEN, Pictured, Pixels
from roguesweeper.ui.look.colours import BLACK, mix
from roguesweeper.ui.look.themes import Look

_BACKDROP = ("#16223f", "#33507f")
_WATER = "#14506e"
_MARGIN = 2
_NEARLY_BLACK, _BRIGHT = 48, 205
"""Values of a colour's strongest channel."""
_HALVES = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}


class Likeness(NamedTuple):
    pixels: Pixels = ()
    art: Sequence[str] = ()

    @classmethod
    def of(cls, content: Packs, entry: object) -> "Likeness":
        """Empty for an entry that has no picture."""
        if not isinstance(entry, Pictured):
            return cls()
        sprite = content.sprites.get(entry.sprite or "")
        return cls(sprite.rows if sprite else (), entry.art)

    def coloured(self, look: Look) -> Pixels:
        """Empty where the text has to do."""
        if not look.sprites:
            return ()
        return _brightened(self.pixels) if look.plain else self.pixels

    def text(self) -> Sequence[str]:
        """Its art, or else the sprite's silhouette, which the ASCII filter knows how to spell."""
        if self.art:
            return self.art
        lit = [[_shows_on_black(pixel) for pixel in row] for row in _in_whole_lines(self.pixels)]
        pairs = (zip(*rows, strict=True) for rows in zip(lit[::2], lit[1::2], strict=True))
        return ["".join(map(_HALVES.__getitem__, line)).rstrip() for line in pairs]


def portrait(content: Packs, entry: object, look: Look, tone: str) -> Content:
    """For a card. A sprite brings its own sky, so that it shows in every theme."""
    likeness = Likeness.of(content, entry)
    if pixels := likeness.coloured(look):
        return _framed(pixels, look.plain)
    return Content.styled("\n".join(likeness.text()), tone)


@lru_cache(64)
def enlarged(pixels: Pixels) -> Pixels:
    """Twice the size, with the steps of its slopes rounded off (Scale2x)."""
    gap = (None,) * len(pixels[0])
    rows: list[tuple[str | None, ...]] = []
    for above, row, below in zip((gap, *pixels), pixels, (*pixels[1:], pixels[-1]), strict=False):
        for near, far in ((above, below), (below, above)):
            around = zip(row, near, far, (None, *row), (*row[1:], None), strict=False)
            rows.append(
                tuple(
                    side if side == up and up != down and left != right else pixel
                    for pixel, up, down, left, right in around
                    for side in (left, right)
                )
            )
    return tuple(rows)


def foundering(pixels: Pixels) -> Pixels:
    """A ship going down by the bow: each column is lower than the last, and cut at the water."""
    columns = [
        ((None,) * (x // 3) + column)[: len(column)]
        for x, column in enumerate(zip(*pixels, strict=True))
    ]
    return tuple(zip_longest(*columns))


@lru_cache(64)
def _framed(pixels: Pixels, is_plain: bool) -> Content:
    rows, margin = _in_whole_lines(pixels), (None,) * _MARGIN
    skies = [mix(*_BACKDROP, y / len(rows)) for y in range(len(rows) - 1)]
    grounds = [BLACK] * len(rows) if is_plain else [*skies, _WATER]
    filled = [
        [pixel or ground for pixel in (*margin, *row, *margin)]
        for row, ground in zip(rows, grounds, strict=True)
    ]
    # Never a space, which wrapping would take off the end of a line.
    return Content("\n").join(
        Content.assemble(*(("▄", f"{low} on {high}") for high, low in zip(*pair, strict=True)))
        for pair in zip(filled[::2], filled[1::2], strict=True)
    )


def _in_whole_lines(pixels: Pixels) -> Pixels:
    return ((None,) * len(pixels[0]), *pixels) if len(pixels) % 2 else pixels


def _shows_on_black(pixel: str | None) -> bool:
    return pixel is not None and max(channels(pixel)) > _NEARLY_BLACK


@lru_cache(64)
def _brightened(pixels: Pixels) -> Pixels:
    """Among 16 colours a dark one would turn black, and be lost against the sky."""

    def lifted(pixel: str | None) -> str | None:
        if pixel in AMONG_SIXTEEN:
            return AMONG_SIXTEEN[pixel]
        if pixel is None or not _shows_on_black(pixel):
            return pixel
        low, high = min(channels(pixel)), max(channels(pixel))
        if high - low < _NEARLY_BLACK:
            return pixel if high >= _BRIGHT // 2 else "#7f7f7f"
        # The weakest channel goes too, or a pale colour would turn grey.
        top = max(high, _BRIGHT)
        return "#" + bytes(top * (part - low) // (high - low) for part in channels(pixel)).hex()

    return tuple(tuple(map(lifted, row)) for row in pixels)
