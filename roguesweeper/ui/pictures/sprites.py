"""The game's own sprites. Each letter is a colour, and a space lets the ground through."""

from roguesweeper.packs.models.places import StopKind
from roguesweeper.packs.models.sprites import Pixels
from roguesweeper.ui.look.canvas import Canvas
from roguesweeper.ui.look.colours import BLACK, mix

Sprite = tuple[str, ...]

_COLOURS = {
    "s": "#fdfaf0",  # sail
    "m": "#d9d2c0",  # sail in shade
    "r": "#d23b33",  # flag, roof
    "h": "#a9612e",  # hull
    "k": "#5e3217",  # keel, mast
    "y": "#ffd75e",  # lamp
    "d": "#2a1c18",  # dark
}

TEXT_BOAT = (" |\\", "\\_/")
CHART_BOATS = (
    ("  r  ", " ss  ", " sss ", "kkkkk", " kkk "),
    ("   kr  ", "  mks  ", " mmkss ", "mmmksss", "   k   ", "hhhhhhh", " kkkkk "),
)
SHIP = (
    "      krr    ",
    "      k      ",
    "     mks     ",
    "    mmkss    ",
    "   mmmksss   ",
    "  mmmmkssss  ",
    " mmmmmksssss ",
    "      k      ",
    "hhhhhhhhhhhhh",
    " kkkkkkkkkkk ",
)
TALL_SHIP = (
    "          krrr         ",
    "          kr           ",
    "         mks           ",
    "        mmkss     kr   ",
    "        mmksss    k    ",
    "       mmmkssss   ks   ",
    "      mmmmksssss  kss  ",
    "     mmmmmksssss  ksss ",
    "    mmmmmmkssssss ksss ",
    "   mmmmmmmkssssss kssss",
    "  mmmmmmmmkssssss kssss",
    "          k       k    ",
    "hhh       k     hhhhhh ",
    " hhhhhhhhhhhhhhhhhhhhh ",
    "  hhhyhhhyhhhyhhhyhhh  ",
    "   kkkkkkkkkkkkkkkkk   ",
)
_HOUSE = (" rrr ", "rrrrr", " sds ")
_VILLAGE = ("  r     y", " rrr    r", "rrrrr   s", " sss    r", " sds    s")
_SKULL = (" sss ", "sdsds", "sssss", " s s ")
_LARGE_SKULL = (" sssss ", "sssssss", "sddsdds", "sddsdds", "sssdsss", " sssss ", " s s s ")
LANDMARKS: dict[tuple[StopKind, bool], Sprite] = {
    (StopKind.PORT, False): _HOUSE,
    (StopKind.PORT, True): _VILLAGE,
    (StopKind.BOSS, False): _SKULL,
    (StopKind.BOSS, True): _LARGE_SKULL,
}
"""By the kind of stop, and whether the chart is large."""


def pixels_of(sprite: Sprite) -> Pixels:
    return tuple(tuple(map(_COLOURS.get, row)) for row in sprite)


def stamp(
    canvas: Canvas, sprite: Sprite, x: int, foot: int, tint: tuple[str, float] = (BLACK, 0)
) -> None:
    stamp_pixels(canvas, pixels_of(sprite), x, foot, tint)


def stamp_pixels(
    canvas: Canvas, pixels: Pixels, x: int, foot: int, tint: tuple[str, float] = (BLACK, 0)
) -> None:
    """Draw them centred on `x`, with the last row at the pixel `foot`."""
    for y, row in enumerate(pixels, foot - len(pixels) + 1):
        for column, colour in enumerate(row, x - len(row) // 2):
            if colour:
                canvas.plot(column, y, mix(colour, *tint))
                if 0 <= y < 2 * canvas.height:
                    canvas.erase(column, y // 2)
