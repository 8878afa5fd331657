"""Views of the sea that head the screens between islands."""

from collections.abc import Sequence
from math import hypot, sin
from typing import NamedTuple

from textual.geometry import Size

from roguesweeper.engine.random import Rng
from roguesweeper.packs.models.places import Sea
from roguesweeper.packs.models.sprites import Pixels, SkyName
from roguesweeper.ui.look.canvas import Canvas, one_column_each
from roguesweeper.ui.look.colours import BLACK, WHITE, legible, mix
from roguesweeper.ui.look.themes import DARK, Look
from roguesweeper.ui.pictures import sprites
from roguesweeper.ui.pictures.likeness import Likeness, enlarged, foundering


class Sky(NamedTuple):
    high: str
    low: str
    orb: str
    """The sun or the moon."""
    stars: bool = False


DUSK = Sky("#26305e", "#f0a068", "#ffe9a8")
NIGHT = Sky("#0a1226", "#27406a", "#e9eefc", stars=True)
DAWN = Sky("#3f86c4", "#ffe2a0", "#fffbe6")
GALE = Sky("#0d0f16", "#4a3a44", "#b9a3a0")
SKIES: dict[SkyName, Sky] = {
    "night": NIGHT,
    "dawn": DAWN,
    "day": Sky("#1f5fa8", "#5ba3d6", "#fff6c9"),
    "dusk": DUSK,
    "fog": Sky("#17252b", "#456067", "#a9bfbd"),
    "gale": GALE,
}

_WALLS = ("#f1e4c8", "#e6c79a", "#cfdde0", "#e8b9a6")
_ROOFS = ("#b5452f", "#7c3a2d", "#44546a", "#a8662c")
_LAMP, _TIMBER = "#ffd75e", "#4a2c18"
_ANY_SHIP = Likeness()
_STOCK_SHIPS = (sprites.TALL_SHIP, sprites.SHIP, *reversed(sprites.CHART_BOATS))
"""For a ship that has no sprite, or no room for it. The largest comes first."""
_ENLARGED_FROM = Size(110, 18)
_TEXT_SHIP = ("   |\\   ", "  /| \\  ", " /_|__\\ ", "\\______/")
_TEXT_WRECK = ("    /\\", "   / \\", "\\_/   ")
_TEXT_TOWN = (
    "                        (*) ",
    "   ___    /\\    ____    | | ",
    "  /___\\  /__\\  /____\\   |=| ",
    "__|o_o|__|[]|__|o__o|___|_|_",
)


class Scene:
    """Sky over water. In ASCII or without colour it falls back on a line drawing."""

    def __init__(self, size: Size, look: Look, sea: Sea, sky: Sky, name: str) -> None:
        """`name` seeds the details, so that one place always looks the same."""
        self.look, self.sea, self.sky = look, sea, sky
        self.canvas = Canvas(
            *size, BLACK if look.sprites else look.palette.background, look.sprites
        )
        self.large = size.height >= 11
        self.horizon = 2 * (size.height - max(1, round(size.height * 0.22)))
        self._orb_x = size.width // 10
        self._rng = Rng.of(name, "scene")
        if look.blocks and size.height:
            self._paint_sky()
            self._paint_water()
        self._write_waves()

    def ship(self, share: float, own: Likeness = _ANY_SHIP) -> None:
        """`share` is how far across it lies."""
        if self.look.sprites:
            self._float(self._ship_pixels(own), share)
        else:
            self.art(own.art if 0 < len(own.art) <= self.canvas.height else _TEXT_SHIP, share)

    def wreck(self, share: float, own: Likeness = _ANY_SHIP) -> None:
        if self.look.sprites:
            self._float(foundering(self._ship_pixels(own)), share)
        else:
            self.art(_TEXT_WRECK, share)

    def show(self, likeness: Likeness, share: float) -> None:
        if pixels := likeness.coloured(self.look):
            self._float(pixels, share)
        else:
            self.art(likeness.text(), share)

    def has_room_for(self, likeness: Likeness) -> bool:
        lines = len(likeness.coloured(self.look)) / 2 or len(likeness.text())
        return 0 < lines <= self.canvas.height

    def art(self, rows: Sequence[str], share: float = 0.5) -> None:
        """A drawing from the content, standing on the water."""
        rows = [one_column_each(row) for row in rows]
        left = round(self.canvas.width * share) - max(map(len, rows), default=0) // 2
        last = min(self.canvas.height - 1, max(self.horizon // 2, len(rows) - 1))
        sky = self.sky.low if self.look.blocks else BLACK
        ink = legible("#fdf3d6", sky) if self.look.sprites else self.look.palette.text
        for y, row in enumerate(rows, last - len(rows) + 1):
            if y >= 0:
                for x in range(left + len(row) - len(row.lstrip()), left + len(row)):
                    self.canvas.erase(x, y)
                self.canvas.write(left, y, row, ink, "bold")

    def harbour(self) -> None:
        """A town on a hill at the right, with a pier and a lighthouse."""
        if not self.look.sprites:
            self.art(_TEXT_TOWN, 0.7)
            return
        width, shore = self.canvas.width, round(self.canvas.width * 0.46)
        if self.look.blocks:
            self._paint_hill(shore)
        self._fill(range(shore - width // 8, shore), range(self.horizon, self.horizon + 1), _TIMBER)
        for x in range(shore - width // 8, shore, 3):
            self._fill(range(x, x + 1), range(self.horizon - 1, self.horizon + 3), _TIMBER)
        quay = range(self.horizon, self.horizon + 2)
        self._fill(range(shore, width), quay, self._hazy("#8d8678", 0.35))
        x = shore + 2
        while x < width - 15:
            x += self._house(x) + self._rng.below(2)
        self._lighthouse(width - 6)

    def _ship_pixels(self, own: Likeness) -> Pixels:
        if own.pixels and self.has_room_for(own):
            return own.coloured(self.look)
        room = self.horizon + 2
        stock = next((it for it in _STOCK_SHIPS if len(it) <= room), _STOCK_SHIPS[-1])
        return Likeness(sprites.pixels_of(stock)).coloured(self.look)

    def _float(self, pixels: Pixels, share: float) -> None:
        """On the horizon or, if it is too tall for that, nearer."""
        canvas, x = self.canvas, round(self.canvas.width * share)
        if canvas.width >= _ENLARGED_FROM.width and canvas.height >= _ENLARGED_FROM.height:
            pixels = enlarged(pixels)
        foot = min(max(self.horizon + 1 + self.large, len(pixels) - 1), 2 * canvas.height - 1)
        haze = self.sky.high, 0.1 if self.look.blocks else 0
        sprites.stamp_pixels(canvas, pixels, x, foot, haze)
        for down, row in enumerate(pixels[::-2] if self.look.blocks else ()):
            for column, colour in enumerate(row, x - len(row) // 2 + down % 2):
                if colour:
                    canvas.tint(column, foot + 1 + down, colour, 0.2 / (1 + down // 2))

    def _hazy(self, colour: str, share: float) -> str:
        """As seen from afar. With 16 colours there are no shades for that."""
        return mix(colour, self.sky.high, share) if self.look.blocks else colour

    def _paint_sky(self) -> None:
        canvas, sky = self.canvas, self.sky
        for y in range(self.horizon):
            canvas.pixels[y] = [mix(sky.high, sky.low, (y / self.horizon) ** 1.6)] * canvas.width
        radius = min(4.4, max(1.6, canvas.height / 3))
        orb_y = radius + 1 if sky not in (DAWN, DUSK) else self.horizon - radius
        for y in range(self.horizon):
            for x in range(max(0, self._orb_x - 12), min(canvas.width, self._orb_x + 13)):
                out = hypot(x - self._orb_x, y - orb_y) / radius
                glow = 1 if out <= 1 else 0.22 if out <= 1.45 else 0.08 if out <= 2.1 else 0
                canvas.tint(x, y, sky.orb, glow)
        for _ in range(canvas.width // 4 if sky.stars else 0):
            x, y = self._rng.below(canvas.width), self._rng.below(max(1, self.horizon // 2 - 1))
            if abs(x - self._orb_x) > radius + 2:
                canvas.write(x, y, self._rng.choice("··∙."), mix(sky.low, WHITE, 0.35))
        for _ in range(0 if sky.stars else canvas.width // 22):
            self._cloud(
                self._rng.below(canvas.width), 1 + self._rng.below(max(1, self.horizon // 2))
            )

    def _cloud(self, x: int, y: int) -> None:
        length = 7 + self._rng.below(9)
        colour = mix(mix(self.sky.high, self.sky.low, y / max(1, self.horizon)), self.sky.orb, 0.22)
        self._fill(range(x + 2, x + length - 3), range(y, y + 1), colour)
        self._fill(range(x, x + length), range(y + 1, y + 2), colour)

    def _paint_water(self) -> None:
        canvas = self.canvas
        depth = 2 * canvas.height - self.horizon
        for down in range(depth):
            colour = mix(mix(self.sea.water, self.sky.low, 0.25), self.sea.water, down / depth)
            canvas.pixels[self.horizon + down] = [
                mix(colour, BLACK, 0.3 * down / depth)
            ] * canvas.width
            glitter = 1 + self._rng.below(3) + self.large
            if down % 2 == 0:
                streak = range(self._orb_x - glitter, self._orb_x + glitter + 1)
                y = self.horizon + down
                self._fill(
                    streak, range(y, y + 1), mix(colour, self.sky.orb, 0.5 - 0.3 * down / depth)
                )

    def _write_waves(self) -> None:
        canvas = self.canvas
        flat = DARK.tide if self.look.sprites else self.look.palette.tide
        ink = mix(self.sea.water, WHITE, 0.35) if self.look.blocks else flat
        for y in range(max(0, self.horizon // 2), canvas.height):
            for x in range(self._rng.below(6), canvas.width, 6 if self.look.blocks else 3):
                if self._rng.chance(45):
                    canvas.write(x + self._rng.below(3), y, self._rng.choice(("~", "~~", "≈")), ink)

    def _paint_hill(self, shore: int) -> None:
        colour, phase = mix(self.sea.land, self.sky.high, 0.55), self._rng.below(60) / 10
        for x in range(shore, self.canvas.width):
            rise = min(1, (x - shore) / 16) * (0.62 + 0.14 * sin(x / 7 + phase))
            self._fill(
                range(x, x + 1), range(round(self.horizon * (1 - rise)), self.horizon), colour
            )

    def _house(self, x: int) -> int:
        """Returns its width."""
        rng = self._rng
        width = 5 + 2 * rng.below(2 + self.large)
        top = self.horizon - 3 - 2 * rng.below(2 + 2 * self.large)
        wall, roof = (self._hazy(rng.choice(colours), 0.3) for colours in (_WALLS, _ROOFS))
        self._fill(range(x, x + width), range(top, self.horizon), wall)
        for up in range(2 + self.large):
            self._fill(range(x + up, x + width - up), range(top - 1 - up, top - up), roof)
        for y in range(top + 1, self.horizon - 1, 2):
            for window in range(x + 1, x + width - 1, 2):
                self.canvas.plot(window, y, _LAMP if rng.chance(55) else mix(wall, BLACK, 0.6))
        return width

    def _lighthouse(self, x: int) -> None:
        top = max(3, self.horizon // 4)
        for y in range(top, self.horizon):
            half = 1 + (self.large and y > (top + self.horizon) // 2)
            band = "#f4efe2" if (y - top) // 2 % 2 == 0 else "#c8402f"
            self._fill(range(x - half, x + half + 1), range(y, y + 1), self._hazy(band, 0.15))
        for away in range(2, 14):
            self.canvas.tint(x - away, top - 1, _LAMP, 0.55 - away * 0.04)
        self._fill(range(x - 1, x + 2), range(top - 1, top), _LAMP)
        self._fill(range(x - 1, x + 2), range(top - 2, top - 1), _TIMBER)

    def _fill(self, columns: range, pixel_rows: range, colour: str) -> None:
        for y in pixel_rows:
            for x in columns:
                self.canvas.plot(x, y, colour)
                if 0 <= y < 2 * self.canvas.height:
                    self.canvas.erase(x, y // 2)
