"""The painted part of a sea chart: paper, water, the border and the shapes of the stops."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import atan2, hypot, sin

from textual.geometry import Offset

from roguesweeper.engine.random import Rng
from roguesweeper.packs.contrast import channels
from roguesweeper.packs.models.places import Sea
from roguesweeper.ui.look.canvas import Canvas
from roguesweeper.ui.look.colours import BLACK, WHITE, legible, mix
from roguesweeper.ui.look.themes import Look

RED = "#b3261e"
ELITE_LAND = "#e0703a"
_COURSE, _MENACE = "#12408f", "#5d1f87"
_BORDER_TICK = 6


@dataclass(frozen=True)
class Inks:
    paper: str
    water: str
    shoal: str
    land: str
    ink: str
    faint: str
    course: str
    """For the way sailed and the stop that is chosen."""
    menace: str
    """For a boss and an elite. Neither is red, which is kept for a loss."""

    @classmethod
    def of(cls, sea: Sea, look: Look) -> "Inks":
        palette = look.palette
        if not look.blocks:
            ground = palette.background
            return cls(
                ground,
                ground,
                ground,
                palette.good,
                palette.text,
                palette.muted,
                palette.primary,
                palette.prize,
            )
        water = mix(mix(palette.paper, WHITE, 0.25), _vivid(sea.water, 165), 0.42)
        ink = legible(palette.ink, water)
        shoal, land = mix(water, "#fffbe8", 0.3), _vivid(sea.land, 150)
        pens = legible(_COURSE, water), legible(_MENACE, water)
        return cls(palette.paper, water, shoal, land, ink, mix(water, ink, 0.5), *pens)


def _vivid(colour: str, brightest: int) -> str:
    """A sea's own colours are dim; a chart wants their hues, brought up to one strength."""
    parts = channels(colour)
    grey = 0.3 * min(parts)
    gain = brightest / max(1, max(parts) - grey)
    return "#" + bytes(round((part - grey) * gain) for part in parts).hex()


def paint_water(canvas: Canvas, inks: Inks, rng: Rng) -> None:
    """A wash that deepens here and there."""
    phases = [rng.below(628) / 100 for _ in range(3)]
    shades = [mix(inks.water, inks.ink, 0.03), inks.water, mix(inks.water, inks.shoal, 0.15)]
    for y, line in enumerate(canvas.pixels):
        for x in range(canvas.width):
            swell = sin(x / 11 + phases[0]) + sin(y / 6 + x / 23 + phases[1])
            swell += 0.6 * sin(x / 5 - y / 7 + phases[2])
            line[x] = shades[(swell > -0.9) + (swell > 0.9)]


def paint_border(canvas: Canvas, inks: Inks) -> None:
    """The bars of a chart's scale of degrees, inside a margin of paper."""
    right, bottom = canvas.width - 1, 2 * canvas.height - 1
    bars = mix(inks.ink, inks.paper, 0.15), mix(inks.paper, WHITE, 0.4)
    margin = mix(inks.paper, inks.ink, 0.12)
    for x in range(canvas.width):
        for y, inner in ((0, 1), (bottom, bottom - 1)):
            canvas.plot(x, y, margin)
            canvas.plot(x, inner, bars[x // _BORDER_TICK % 2])
    for y in range(1, bottom):
        for x, inner in ((0, 1), (right, right - 1)):
            canvas.plot(x, y, margin)
            canvas.plot(inner, y, bars[y // _BORDER_TICK % 2])


def blob(
    centre: Offset, across: float, down: float, rough: float, rng: Rng
) -> Iterator[tuple[int, int, float]]:
    """The pixels round a stop, each with how far out it lies: 1 is the coast."""
    two, three, four = (rng.below(628) / 100 for _ in range(3))
    reach_x, reach_y = int(across * 1.9) + 1, int(down * 1.9) + 1
    for y in range(-reach_y, reach_y + 1):
        for x in range(-reach_x, reach_x + 1):
            east, south = x / across, (y - 0.5) / down
            angle = atan2(south, east)
            bays = sin(angle * 2 + two) + sin(angle * 3 + three) + sin(angle * 4 + four)
            yield centre.x + x, 2 * centre.y + y, hypot(east, south) / (1 + rough * bays)


def paint_island(
    canvas: Canvas, pixels: list[tuple[int, int, float]], inks: Inks, land: str, fade: float
) -> None:
    """`fade` is how far it has sunk into the water's colour."""
    bands = (
        (0.42, mix(land, WHITE, 0.16)),
        (0.8, land),
        (1.0, mix(inks.paper, "#d9a94f", 0.45)),
    )
    ground = {(x, y) for x, y, out in pixels if out <= 1}
    for x, y, out in pixels:
        colour = next((colour for limit, colour in bands if out <= limit), inks.shoal)
        if out > 1 and (x, y - 1) in ground:
            colour = mix(inks.ink, inks.paper, 0.42)
        elif out > 1.5:
            continue
        canvas.plot(x, y, mix(colour, inks.water, fade))


def paint_eddy(
    canvas: Canvas, pixels: list[tuple[int, int, float]], inks: Inks, fade: float, large: bool
) -> None:
    calm, ripple = mix(inks.shoal, WHITE, 0.5), mix(inks.water, BLACK, 0.13)
    rings = (0.5, calm), (0.8, ripple if large else calm), (1.05, mix(inks.shoal, WHITE, 0.2))
    for x, y, out in pixels:
        if colour := next((colour for limit, colour in rings if out <= limit), None):
            canvas.plot(x, y, mix(colour, inks.water, fade))
