"""The signs of foes, their paths, chains and craters."""

from roguesweeper.engine.grid import Offset

CRATER_RIM, CHAIN_BRACES = "()", "{}"
BLAST = ":"
"""The same that marks what a tool would touch."""

_HEADINGS: tuple[Offset | None, ...] = ((-1, 0), (0, 1), (1, 0), (0, -1), None)
ARROWS = dict(zip(_HEADINGS, "↑→↓←◎", strict=True))
NEXT_ARROWS = dict(zip(_HEADINGS, "⇑⇒⇓⇐◎", strict=True))
# These are drawn only on a solid colour, so they may look like other signs.
SHIELDS = "═║"
PIP, TWO_PIPS, STRUCK, FRIEND, TOOTH = "•", ":", "✗", "♥", "▼"
SUBMERGED = "≈"
ASCII_PIP, ASCII_FRIEND, ASCII_TOOTH = ".", "+", "W"
_EYES, _ASCII_EYES = "◉>✗", "0>X"
_OUTLINES, _ASCII_OUTLINES = ("◄►", "◢◣", "◥◤", "██"), ("<>", "/\\", "\\/", "||")


def eye(is_struck: bool, sinks: bool, ascii_only: bool) -> str:
    return (_ASCII_EYES if ascii_only else _EYES)[is_struck + sinks]


def outline(goes_up: bool, goes_down: bool, is_east: bool, ascii_only: bool) -> str:
    """The edge of a foe's body, at the west or the east of one of its cells."""
    return (_ASCII_OUTLINES if ascii_only else _OUTLINES)[2 * goes_up + goes_down][is_east]
