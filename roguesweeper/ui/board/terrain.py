"""The colours of one island and its sea, from the theme and the sea's own."""

from dataclasses import dataclass
from functools import lru_cache

from roguesweeper.ui.board.overlay import Scenery
from roguesweeper.ui.look.colours import BLACK, WHITE, mix
from roguesweeper.ui.look.themes import COLOUR_BLIND, Depth, Look

Checks = tuple[str, str]
"""The two colours of a chequered ground."""


@dataclass(frozen=True)
class Terrain:
    look: Look
    hidden: Checks
    open: Checks
    sand: str
    depths: tuple[str, ...]
    """The water, from the shore outward."""
    wave: str

    def tone(self, name: str) -> str:
        """A colour of the palette, bright enough to fill a cell even in the light theme."""
        colour: str = getattr(self.look.palette, name)
        return colour if self.look.palette.dark else _BRIGHT.get(name, colour)


_BRIGHT = {
    "gold": "#ffcf3f",
    "primary": "#52d3e3",
    "good": "#3fd873",
    "bad": "#ff6f61",
    "prize": "#d596ff",
}


@lru_cache(32)
def terrain(look: Look, scenery: Scenery) -> Terrain:
    palette = look.palette
    if look.plain:
        # Colours that a terminal with sixteen is sure to have.
        floor, sea = BLACK if palette.dark else WHITE, "#0000ee" if palette.dark else "#00cdcd"
        return Terrain(look, (floor, floor), (floor, floor), sea, (sea,), "#5c5cff")
    water, land = scenery.water or palette.water, scenery.land or palette.land
    if palette is COLOUR_BLIND:
        land = palette.land
    if palette.dark:
        deep, land = mix(water, palette.background, 0.25), mix(land, BLACK, 0.22)
    else:
        deep, land = mix(water, palette.water, 0.85), mix(land, WHITE, 0.12)
    depths = tuple(mix(deep, palette.shallows, part) for part in (0.5, 0.3, 0.13, 0))
    hidden = land, mix(land, WHITE, 0.07)
    if look.depth is Depth.INDEXED:
        # Of 256 colours, the next is too far off for a quiet chequer or a gentle slope.
        hidden = land, land
        if palette.dark:
            deep = mix(water, "#005f87", 0.6)
            depths = ("#0087af", deep, deep, deep)
    ground = palette.ground, mix(palette.ground, palette.sand, 0.04 if palette.dark else 0.2)
    return Terrain(look, hidden, ground, palette.sand, depths, mix(deep, WHITE, 0.3))
