"""Draw the README's pictures from the real screens: `make screenshots`.

The expert captain plays until a scene turns up, so none depends on what a seed deals.
Needs the font DejaVu Sans Mono.
"""

import os
import tempfile
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from PIL import Image, ImageDraw, ImageFont
from rich.style import Style
from textual.strip import Strip

from roguesweeper.campaign.actions import Fire
from roguesweeper.campaign.ashore.preview import preview
from roguesweeper.campaign.state import Phase, Voyage
from roguesweeper.campaign.voyage import apply, start
from roguesweeper.engine.actions import Flag
from roguesweeper.engine.grid import Cell
from roguesweeper.packs.library import base_content
from roguesweeper.session import Session
from roguesweeper.simulation.captains import EXPERT, STYLES, Captain
from roguesweeper.solver.deduction import deduce
from roguesweeper.ui.board import effects
from roguesweeper.ui.island import scoreboard
from roguesweeper.ui.run.screen import VoyageScreen
from roguesweeper.ui.title.screen import TitleScreen
from roguesweeper.ui.voyage.opening import screen_for
from tests.ui.driving import Player, playing

IMAGES = Path(__file__).parents[1] / "docs" / "images"
MOST_VOYAGES = 60
SMALL, LARGE = (80, 24), (120, 36)
CELL_WIDTH, CELL_HEIGHT, FONT_SIZE = 10, 20, 16
FONTS = {
    bold: ImageFont.truetype(f"DejaVuSansMono{'-Bold' if bold else ''}.ttf", FONT_SIZE)
    for bold in (False, True)
}
BLOCKS = {
    "▀": (0, 0, 1, 0.5),
    "▌": (0, 0, 0.5, 1),
    "▐": (0.5, 0, 1, 1),
    **{chr(ord("▁") + n): (0, (7 - n) / 8, 1, 1) for n in range(8)},
}
"""The part of its cell that each block fills. A font would leave seams between them."""


class Scene(NamedTuple):
    voyage: Voyage
    chain: tuple[Cell, ...] = ()
    """The flags that the captain is about to fire, in order."""
    sinks: int = 0


def first_scene(fits: Callable[[Scene], bool]) -> Scene:
    """In the first sea, whose screens have the least to explain."""
    for seed in map(str, range(MOST_VOYAGES)):
        voyage, captain = start(base_content(), seed), Captain(STYLES[EXPERT], seed)
        while voyage.view.phase is not Phase.ENDED and voyage.view.sea == 0:
            action, scene = captain.choose(voyage.view), Scene(voyage)
            if isinstance(action, Fire):
                shot = preview(voyage.view, action.cell)
                scene = Scene(voyage, tuple(it.mine for it in shot.blasts), len(shot.sinkings))
            if fits(scene):
                return scene
            voyage, _ = apply(voyage, action)
    raise SystemExit(f"None of {MOST_VOYAGES} voyages had a scene that is {fits.__name__}.")


def is_easy_to_read(scene: Scene) -> bool:
    """No rule, no dotted ground or odd area, no storm, and no foe on top of the chain."""
    view = scene.voyage.view
    visit, mines = view.ashore().visit, view.content.mines
    plain = mines[view.content.voyage.plain_mine]
    is_plain = not view.stop.rule and all(
        (mines[it].placement, mines[it].area) == (plain.placement, plain.area)
        for it in view.stop.mines
    )
    covered = {cell for foe in visit.fleet.on_board for cell in foe.cells}
    return is_plain and not visit.storm and covered.isdisjoint(scene.chain)


def a_chain_that_sinks(scene: Scene) -> bool:
    view = scene.voyage.view
    if not (3 <= len(scene.chain) <= 5 and scene.sinks) or view.at_boss:
        return False
    (visit, board), foes = view.ashore(), view.ashore().visit.fleet.on_board
    are_in_the_open = all(foe.steps_left > 3 and foe.cell in board.grid for foe in foes)
    return are_in_the_open and visit.digs > 3 and not visit.goal_met and is_easy_to_read(scene)


def a_boss_on_its_way(scene: Scene) -> bool:
    view = scene.voyage.view
    if not (scene.chain and view.at_boss and view.relics):
        return False
    visit = view.ashore().visit
    is_far = any(foe.steps_left > 4 for foe in visit.fleet.foes)
    return is_far and visit.digs > 8 and is_easy_to_read(scene)


def midway_over_a_chart(scene: Scene) -> bool:
    view = scene.voyage.view
    return view.phase is Phase.CHART and len(view.path) == 1


def flagged(scene: Scene) -> Voyage:
    """A captain flags only what it fires. A player would flag the rest, short of the chain."""
    voyage, board = scene.voyage, scene.voyage.view.ashore().board
    spared = board.flags | board.grid.grow(board.grid.mask(scene.chain))
    plain_mines = board.grid.mask(deduce(board, tier=1).mines) & board.hidden
    return toggled(voyage, board.grid.cells(plain_mines & ~spared))


def toggled(voyage: Voyage, flags: Sequence[Cell]) -> Voyage:
    for cell in flags:
        voyage, _ = apply(voyage, Flag(cell))
    return voyage


def aboard(voyage: Voyage, cursor: Cell | None = None) -> VoyageScreen:
    session = Session.unsaved(voyage)
    session.cursor = cursor
    return screen_for(session)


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


def save_still(name: str, screen: Callable[[], object], size: tuple[int, int]) -> None:
    with playing(screen, size) as player:
        picture(player.strips()).save(IMAGES / f"{name}.png", optimize=True)


def firing(player: Player, chain: Sequence[Cell]) -> Iterator[int]:
    """Flag the chain and fire it. Yields the milliseconds for which each frame should stay."""
    yield 700
    for cell in reversed(chain):
        row, column = player.board.cursor
        down, right = cell[0] - row, cell[1] - column
        player.press(*["down"] * down, *["up"] * -down, *["right"] * right, *["left"] * -right, "f")
        yield 1800 if cell == chain[0] else 500
    player.press("z")
    while player.board.is_animating:
        yield 70
        player.do(player.board._next_frame)
        player.do(player.screen.query_one(scoreboard.Scoreboard)._roll)
    yield 2500


def save_film(name: str, scene: Scene) -> None:
    screen = partial(aboard, toggled(flagged(scene), scene.chain), scene.chain[-1])
    # The game's timers are held, and `firing` steps them, so that a busy machine drops no frame.
    with (
        patch.object(effects, "FRAME_SECONDS", 3600),
        patch.object(scoreboard, "FRAME_SECONDS", 3600),
        playing(screen, LARGE, animations=True) as player,
    ):
        film = [(picture(player.strips()), stay) for stay in firing(player, scene.chain)]
    frames, stays = zip(*film, strict=True)
    first, *rest = in_one_palette(frames)
    first.save(IMAGES / f"{name}.gif", save_all=True, append_images=rest, duration=stays, loop=0)


def in_one_palette(frames: Sequence[Image.Image]) -> list[Image.Image]:
    """What does not change then keeps its colours, so it neither flickers nor is stored again."""
    width, height = frames[0].size
    sheet = Image.new("RGB", (width, height * len(frames)))
    for number, frame in enumerate(frames):
        sheet.paste(frame, (0, height * number))
    sheet = sheet.quantize(255, dither=Image.Dither.NONE)
    return [sheet.crop((0, top, width, top + height)) for top in range(0, sheet.height, height)]


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["ROGUESWEEPER_HOME"] = home
        save_still("title", TitleScreen, SMALL)
        save_still("chart", partial(aboard, first_scene(midway_over_a_chart).voyage), SMALL)
        save_still("island", partial(aboard, flagged(first_scene(a_boss_on_its_way))), LARGE)
        save_film("chain", first_scene(a_chain_that_sinks))


if __name__ == "__main__":
    main()
