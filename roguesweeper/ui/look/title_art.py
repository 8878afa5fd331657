"""Paints the title picture at any size: sky, sea, an island, a mine, the boat and the name."""

from collections.abc import Mapping, Sequence
from math import hypot
from typing import NamedTuple

from textual.geometry import Size

from roguesweeper.engine.random import scramble
from roguesweeper.ui.look import sprites
from roguesweeper.ui.look.canvas import Canvas, one_column_each
from roguesweeper.ui.look.colours import WHITE, legible, mix
from roguesweeper.ui.look.lettering import lettered
from roguesweeper.ui.look.themes import Depth, Look

_HORIZON = {True: 0.66, False: 0.8}
"""How far down it lies, with pixels and without."""


class Logo(NamedTuple):
    name: str = "Roguesweeper"
    motto: str = "always fair, never free"


class _Weather(NamedTuple):
    sky: tuple[str, ...]
    """From the top down to the horizon."""
    sea: tuple[str, ...]
    sun: str
    letters: tuple[str, str]
    shadow: str


_DUSK = _Weather(
    sky=("#0b1526", "#152648", "#33406e", "#8a5578", "#ee8f62"),
    sea=("#2c5f86", "#14486a", "#0b2438"),
    sun="#ffd98a",
    letters=("#fff1bf", "#f0a03c"),
    shadow="#050a14",
)
# A gradient has to be made of few steps, each among the 256 colours, or it turns grey.
_INDEXED_DUSK = _DUSK._replace(
    sky=("#00005f", "#00005f", "#00005f", "#5f5f87", "#af5f87", "#ff875f"),
    sea=("#005f87", "#005f87"),
)
_MORNING = _Weather(
    sky=("#bfe3fa", "#9fd2f3", "#86c3ec", "#a9d7ef"),
    sea=("#4aa3cf", "#3b8fc0", "#2a76a8"),
    sun="#ffcf55",
    letters=("#0f4f78", "#0a2f52"),
    shadow="#ffffff",
)


def paint_title(size: Size, look: Look, logo: Logo | None) -> Canvas:
    canvas = Canvas(size.width, size.height, look.palette.background, look.blocks)
    large = size.width >= 116 and size.height >= 33
    if look.blocks:
        _paint_scene(canvas, _weather(look), large)
    else:
        _draw_scene(canvas, look)
    if logo:
        _paint_logo(canvas, look, logo, large)
    for line in range(_horizon(canvas), canvas.height):
        _waves(canvas, look, line, 0)
    return canvas


def stir_waves(canvas: Canvas, look: Look, moment: int) -> int:
    """Move the waves of one line of the sea, and return that line."""
    lines = range(_horizon(canvas), canvas.height)
    line = lines[moment % len(lines)]
    _waves(canvas, look, line, moment // len(lines) + 1)
    return line


def _weather(look: Look) -> _Weather:
    if not look.palette.dark:
        return _MORNING
    return _INDEXED_DUSK if look.depth is Depth.INDEXED else _DUSK


def _horizon(canvas: Canvas) -> int:
    return int(canvas.height * _HORIZON[canvas.blocks])


def _gradient_at(colours: Sequence[str], part: float) -> str:
    place, rest = divmod(min(part, 0.999) * (len(colours) - 1), 1)
    return mix(colours[int(place)], colours[int(place) + 1], round(rest, 2))


def _sea_colour(canvas: Canvas, weather: _Weather, line: int) -> str:
    horizon = _horizon(canvas)
    return _gradient_at(weather.sea, (line - horizon) / max(1, canvas.height - horizon))


def _paint_scene(canvas: Canvas, weather: _Weather, large: bool) -> None:
    width, horizon = canvas.width, _horizon(canvas)
    for pixel_y in range(2 * canvas.height):
        line = pixel_y // 2
        sky = _gradient_at(weather.sky, line / max(1, horizon - 1))
        canvas.pixels[pixel_y] = [
            sky if line < horizon else _sea_colour(canvas, weather, line)
        ] * width
    if weather is not _MORNING:
        _stars(canvas, horizon * 2 // 3)
    _sun(canvas, weather, int(width * 0.47), 2 * horizon, 8 if large else 5)
    island, boat = sprites.ISLAND, sprites.LARGE_BOAT if large else sprites.BOAT
    _stamp(canvas, island, width - len(island[-1]) - large * 3, 2 * horizon + 1)
    keel = 2 * horizon + (13 if large else 8)
    _stamp(canvas, boat, int(width * 0.66) - len(boat[-1]) // 2 + 1, keel)
    _stamp(canvas, sprites.MINE, int(width * 0.9), keel + 3 + 2 * large)


def _stars(canvas: Canvas, lines: int) -> None:
    for y in range(lines):
        for x in range(scramble(y + 1) % 19, canvas.width, 19):
            roll = scramble(y * 521 + x)
            if roll % 3 == 0:
                shine = mix(canvas.paper(x, y), WHITE, 0.3 + roll % 5 / 10)
                canvas.write(x + roll % 7, y, "·" if roll % 4 else "✦", shine)


def _sun(canvas: Canvas, weather: _Weather, centre: int, horizon: int, radius: int) -> None:
    for up in range(1, radius + 1):
        for x in range(-radius, radius + 1):
            if hypot(x, up - 0.5) <= radius + 0.2:
                canvas.plot(centre + x, horizon - up, weather.sun)
    for down in range(1, min(2 * radius, 2 * canvas.height - horizon), 2):
        half, sway = radius - down // 2, scramble(down) % 3 - 1
        glint = mix(canvas.pixels[horizon + down][0], weather.sun, 0.6 - down / (4.5 * radius))
        for x in range(-half + sway, half + sway + 1):
            canvas.plot(centre + x, horizon + down, glint)


def _stamp(
    canvas: Canvas,
    sprite: Sequence[str],
    left: int,
    bottom: int,
    colours: Mapping[str, str] = sprites.COLOURS,
) -> None:
    for pixel_y, line in enumerate(sprite, bottom - len(sprite)):
        for x, part in enumerate(line, left):
            if part in colours:
                canvas.plot(x, pixel_y, colours[part])
                canvas.erase(x, pixel_y // 2)


def _draw_scene(canvas: Canvas, look: Look) -> None:
    """The boat in plain characters, where there are no pixels to paint with."""
    left, top = int(canvas.width * 0.66) - 13, _horizon(canvas) - len(sprites.TEXT_BOAT)
    for y, line in enumerate(sprites.TEXT_BOAT, top):
        hull = y >= _horizon(canvas) - 3
        canvas.write(left, y, line, look.palette.gold if hull else look.palette.text)


def _letters(name: str, look: Look, width: int, large: bool) -> Sequence[str]:
    """The largest that fit; none if it has to be written as text."""
    sizes = [lettered(name)]
    if look.blocks and large:
        sizes.insert(0, sprites.enlarged(sizes[0]))
    elif look.blocks and name == Logo().name:
        sizes.insert(0, sprites.NAME)
    return next((letters for letters in sizes if letters and len(letters[0]) <= width), ())


def _paint_logo(canvas: Canvas, look: Look, logo: Logo, large: bool) -> None:
    if letters := _letters(logo.name, look, canvas.width, large):
        under = _paint_letters(canvas, look, letters, large)
    else:
        _write_centred(canvas, 2, " ".join(logo.name.upper()), look.palette.gold, "bold")
        under = 4
    spaced = " ".join(logo.motto)
    motto = spaced if large and len(spaced) <= canvas.width else logo.motto
    _write_centred(canvas, under, motto, look.palette.muted, "italic")


def _paint_letters(canvas: Canvas, look: Look, letters: Sequence[str], large: bool) -> int:
    """Returns the line under them."""
    weather = _weather(look)
    left, top = (canvas.width - len(letters[0])) // 2, 4 if large else 2
    if look.blocks:
        for down, line in enumerate(letters):
            colour = _gradient_at(weather.letters, down / len(letters))
            _stamp(canvas, [line], left, top + down + 2, {"#": weather.shadow})
            _stamp(canvas, [line], left, top + down + 1, {"#": colour})
        return (top + len(letters) + 2) // 2 + large
    for y, line in enumerate(letters, 1):
        canvas.write(left, y, line.replace("#", "█"), look.palette.gold)
    return len(letters) + 1


def _write_centred(canvas: Canvas, y: int, text: str, ink: str, attributes: str) -> None:
    x = (canvas.width - len(text)) // 2
    for column in range(x - 2, x + len(text) + 2):
        canvas.erase(column, y)
    if 0 <= y < canvas.height:
        canvas.write(x, y, one_column_each(text), legible(ink, canvas.paper(0, y)), attributes)


def _waves(canvas: Canvas, look: Look, line: int, drift: int) -> None:
    """Waves lie only on open water: where both pixels have the line's own colour."""
    water = canvas.pixels[2 * line][0]
    crest = mix(water, WHITE, 0.3) if look.blocks else look.palette.tide
    surface = not look.blocks and line == _horizon(canvas)
    for x in range(canvas.width):
        canvas.erase(x, line)
        clear = canvas.pixels[2 * line][x] == canvas.pixels[2 * line + 1][x] == water
        if clear and (surface or scramble(line * 131 + (x + drift) // 2) % 9 == 0):
            canvas.write(x, line, "~", crest)
