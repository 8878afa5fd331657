"""The signs that a board draws. No two look alike, in ASCII mode either."""

from roguesweeper.engine.clues import Display
from roguesweeper.engine.readings import Difference, Reading, Runs, Sight
from roguesweeper.engine.setup import Setup

FLAG, WRONG_FLAG, SAFE, DANGER, HIDDEN, UNDUG = "⚑", "✗", "✓", "!", "∙", "■"
NOTED_SAFE, MAYBE, FUSE = "○", "?", "~"
LIT_UNDUG, LIT_SAFE, REEF, PASSED, OLD_CHEST = "□", "►", "×", "◦", "▫"
FAVOURED = "°"
GROUND = {Display.RANGE: "+", Display.PARITY: "%", Display.MIRAGE: "±", Display.TABLE: "≡"}
HAUNTS = "∴∵⋮∷"
"""Ground where the first kind with a limited place may lie, the second, the third, or several."""
REGION_COLOURS = ("#f0a53c", "#6aa8ff", "#e57fd0", "#f2ee8a", "#5fe0d0", "#b49cff")
"""By letter. None is the red or the green that tells of a mine or of safety."""
IN_ASCII = str.maketrans(
    {WRONG_FLAG: "f", LIT_UNDUG: "_", LIT_SAFE: "=", PASSED: "'", SAFE: "y", FAVOURED: "g"}
    | {"≡": "t", "⋮": "i"}
)
"""Their usual stand-ins mean something else on a board."""

_READINGS: dict[type[Reading], str] = {Runs: "∩", Sight: "↔", Difference: "Δ"}
_SPARE_READINGS = "§¶†‡"


def reading_signs(setup: Setup) -> list[str]:
    """One for each of the board's readings, by its family unless that is taken."""
    signs: list[str] = []
    for (reading, _), spare in zip(setup.readings, _SPARE_READINGS, strict=False):
        usual = _READINGS.get(type(reading), spare)
        signs.append(spare if usual in signs else usual)
    return signs
