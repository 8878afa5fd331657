"""Draw the README's pictures from the real screens: `make screenshots`.

Needs the font DejaVu Sans Mono.
"""

import os
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from rich.style import Style
from textual.strip import Strip

from roguesweeper.campaign.ashore.scoring import grade_of
from roguesweeper.campaign.state import Phase, Voyage, VoyageView
from roguesweeper.campaign.voyage import apply, start
from roguesweeper.engine.actions import Flag
from roguesweeper.engine.grid import Cell
from roguesweeper.packs.library import base_content
from roguesweeper.session import Session
from roguesweeper.simulation.captains import EXPERT, STYLES, Captain
from roguesweeper.solver.deduction import deduce
from roguesweeper.solver.grading.grades import Insight
from roguesweeper.ui.run.screen import VoyageScreen
from roguesweeper.ui.title.screen import TitleScreen
from roguesweeper.ui.voyage.opening import screen_for
from tests.ui.driving import playing

IMAGES = Path(__file__).parents[1] / "docs" / "images"
SEED = "auk"
CELL_WIDTH, CELL_HEIGHT, FONT_SIZE = 10, 20, 16

BLOCKS = {
    "▀": (0, 0, 1, 0.5),
    "▌": (0, 0, 0.5, 1),
    "▐": (0.5, 0, 1, 1),
    **{chr(ord("▁") + n): (0, (7 - n) / 8, 1, 1) for n in range(8)},
}
"""The part of its cell that each block fills. A font would leave seams between them."""


def voyage_at(moment: Callable[[VoyageView], bool]) -> Voyage:
    voyage, captain = start(base_content(), SEED), Captain(STYLES[EXPERT], SEED)
    while not moment(voyage.view):
        voyage, _ = apply(voyage, captain.choose(voyage.view))
    return voyage


def insights(view: VoyageView) -> list[Cell]:
    board = view.ashore().board
    return [
        cell for cell in sorted(deduce(board).safe) if isinstance(grade_of(view, cell), Insight)
    ]


def midway_over_an_island(view: VoyageView) -> bool:
    is_early = view.visit and view.visit.digs >= 4 and not view.visit.goal_met
    return bool(is_early and view.relics and not view.stop.rule and insights(view))


def flagged(voyage: Voyage) -> Voyage:
    """A captain needs no flags, but a player would have planted them."""
    for mine in sorted(deduce(voyage.view.ashore().board, tier=1).mines):
        voyage, _ = apply(voyage, Flag(mine))
    return voyage


def midway_over_a_chart(view: VoyageView) -> bool:
    return view.sea == 0 and view.phase is Phase.CHART and len(view.path) == 2


def aboard(voyage: Voyage) -> VoyageScreen:
    return screen_for(Session.unsaved(voyage))


def draw_cell(canvas: ImageDraw.ImageDraw, x: int, y: int, glyph: str, style: Style) -> None:
    ink = style.color.get_truecolor() if style.color else "white"
    paper = style.bgcolor.get_truecolor() if style.bgcolor else "black"
    if style.reverse:
        ink, paper = paper, ink

    def fill(left: float, top: float, right: float, bottom: float, colour) -> None:
        corner = (x + right * CELL_WIDTH - 1, y + bottom * CELL_HEIGHT - 1)
        canvas.rectangle((x + left * CELL_WIDTH, y + top * CELL_HEIGHT, *corner), colour)

    fill(0, 0, 1, 1, paper)
    if glyph in BLOCKS:
        fill(*BLOCKS[glyph], ink)
    else:
        canvas.text((x, y), glyph, ink, FONTS[bool(style.bold)])


def picture(strips: Sequence[Strip]) -> Image.Image:
    image = Image.new("RGB", (strips[0].cell_length * CELL_WIDTH, len(strips) * CELL_HEIGHT))
    canvas = ImageDraw.Draw(image)
    for row, strip in enumerate(strips):
        cells = [(glyph, segment.style or Style()) for segment in strip for glyph in segment.text]
        for column, (glyph, style) in enumerate(cells):
            draw_cell(canvas, column * CELL_WIDTH, row * CELL_HEIGHT, glyph, style)
    return image


FONTS = {
    bold: ImageFont.truetype(f"DejaVuSansMono{'-Bold' if bold else ''}.ttf", FONT_SIZE)
    for bold in (False, True)
}
SCREENS = {
    "island": ((120, 36), lambda: aboard(flagged(voyage_at(midway_over_an_island)))),
    "chart": ((80, 24), lambda: aboard(voyage_at(midway_over_a_chart))),
    "title": ((80, 24), TitleScreen),
}


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["ROGUESWEEPER_HOME"] = home
        for name, (size, screen) in SCREENS.items():
            with playing(screen, size) as player:
                if name == "island":
                    player.click_cell(insights(player.screen.view)[0])
                picture(player.strips()).save(IMAGES / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
