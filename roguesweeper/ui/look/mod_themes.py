"""The palettes of the themes that mods ship. Only a player who has chosen one loads this early."""

from dataclasses import replace

from roguesweeper.packs.contrast import luminance
from roguesweeper.packs.models.themes import INKS, PAPERS, Theme
from roguesweeper.ui.look.colours import legible
from roguesweeper.ui.look.themes import DARK, LIGHT, Palette


def palette_of(theme: Theme) -> Palette:
    """What it leaves out is shaded until it reads on what it sets."""
    usual = DARK if luminance(theme.text) > luminance(theme.background) else LIGHT
    colours = vars(usual) | theme.model_dump(exclude_none=True)
    for ink in INKS:
        for paper in PAPERS:
            colours[ink] = legible(colours[ink], colours[paper])
    palette = Palette(**colours)
    return replace(
        palette,
        digits=tuple(legible(digit, palette.ground) for digit in palette.digits),
        negative=legible(palette.negative, palette.ground),
    )
