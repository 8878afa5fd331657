"""The signs that a board draws. No two look alike, in ASCII mode either."""

from roguesweeper.engine.clues import Display
from roguesweeper.engine.grid import Offset
from roguesweeper.engine.readings import Difference, Reading, Runs, Sight
from roguesweeper.engine.setup import Setup

FLAG, WRONG_FLAG, SAFE, DANGER, HIDDEN, UNDUG = "⚑", "✗", "✓", "!", "∙", "■"
NOTED_SAFE, MAYBE = "○", "?"
LIT_UNDUG, LIT_SAFE, REEF, PASSED, OLD_CHEST = "□", "►", "×", "◦", "▫"
GROUND = {Display.RANGE: "+", Display.PARITY: "%", Display.MIRAGE: "±"}
HAUNTS = "∴∵∷"
"""Ground where the first kind with a limited place may lie, the second, and both."""
IN_ASCII = str.maketrans({WRONG_FLAG: "f", LIT_UNDUG: "_", LIT_SAFE: "=", PASSED: "'", SAFE: "y"})
"""Their usual stand-ins mean something else on a board."""
CRATER_RIM, CHAIN_BRACES, BLAST, SHIELDS = "()", "{}", ":", "═║"

_HEADINGS: tuple[Offset | None, ...] = ((-1, 0), (0, 1), (1, 0), (0, -1), None)
ARROWS = dict(zip(_HEADINGS, "↑→↓←◎", strict=True))
NEXT_ARROWS = dict(zip(_HEADINGS, "⇑⇒⇓⇐◎", strict=True))
# These are drawn only within a foe, so they may look like others.
PIP, TWO_PIPS, STRUCK, FRIEND, TOOTH = "•", ":", "✗", "♥", "▼"
ASCII_PIP, ASCII_FRIEND, ASCII_TOOTH = ".", "+", "W"
_EYES, _ASCII_EYES = "◉>✗", "0>X"
_OUTLINES, _ASCII_OUTLINES = ("◄►", "◢◣", "◥◤", "██"), ("<>", "/\\", "\\/", "||")

_READINGS: dict[type[Reading], str] = {Runs: "∩", Sight: "↔", Difference: "Δ"}
_SPARE_READINGS = "§¶†‡"


def reading_signs(setup: Setup) -> list[str]:
    """One for each of the board's readings, by its family unless that is taken."""
    signs: list[str] = []
    for (reading, _), spare in zip(setup.readings, _SPARE_READINGS, strict=False):
        usual = _READINGS.get(type(reading), spare)
        signs.append(spare if usual in signs else usual)
    return signs


def eye(is_struck: bool, sinks: bool, ascii_only: bool) -> str:
    return (_ASCII_EYES if ascii_only else _EYES)[is_struck + sinks]


def outline(goes_up: bool, goes_down: bool, is_east: bool, ascii_only: bool) -> str:
    """The edge of a foe's body, at the west or the east of one of its cells."""
    return (_ASCII_OUTLINES if ascii_only else _OUTLINES)[2 * goes_up + goes_down][is_east]
