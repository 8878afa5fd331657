"""What a review draws on its board, and the strip of its entries."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from textual.content import Content

from roguesweeper.engine.board import Board
from roguesweeper.engine.clues import BLANK
from roguesweeper.engine.grid import Cell
from roguesweeper.foes.fleet import NO_FOES, Fleet
from roguesweeper.goals.base import Targets
from roguesweeper.review.finding import Finding, Kind
from roguesweeper.review.log import Scene
from roguesweeper.review.position import ReviewPosition
from roguesweeper.review.remarks import Remark
from roguesweeper.ui.board.overlay import (
    Callout,
    FoeLook,
    Light,
    Marker,
    MineLook,
    Overlay,
    Scenery,
    ShotPreview,
)
from roguesweeper.ui.review.words import BADGES
from roguesweeper.ui.widgets.text import clickable

ENTRY = "entry "
"""With a number after it, what a click on the strip presses."""
_BARS = "▁▂▃▄▅▆▇█"
_WIDEST_STEP = 3


def scenery_of(scene: Scene) -> Scenery:
    return Scenery(scene.water, scene.land, scene.landing)


def neutral_cell(missed: Finding) -> Cell:
    """A place for the cursor that brings the insight into sight, and does not point to it."""
    assert missed.cell, "a missed insight has a cell"
    view, (row, column) = missed.position.view, missed.cell
    blanks = view.grid.cells(view.clues.get(BLANK) or view.opened or view.grid.land)
    return min(blanks, key=lambda cell: abs(cell[0] - row) + abs(cell[1] - column))


def position_overlay(
    position: ReviewPosition, remark: Remark | None = None, callout: Callout | None = None
) -> Overlay:
    """With the foes, and the blasts of any chain that the remark is about."""
    overlay = overlay_of(position.scene, position.board, remark, callout, position.fleet)
    if not (remark and remark.chain):
        return overlay
    harm = Counter[int]()
    for blow in position.shot_of(remark.chain).blows:
        harm[blow.foe.number] += blow.force
    return replace(overlay, shot=ShotPreview(tuple(position.blasts(remark.chain)), harm))


def overlay_of(
    scene: Scene,
    board: Board,
    remark: Remark | None = None,
    callout: Callout | None = None,
    fleet: Fleet = NO_FOES,
    *,
    revealed: bool = False,
) -> Overlay:
    remark, grid = remark or Remark(""), board.grid
    kinds = [stock.kind.id for stock in board.layout.setup.stocks]
    markers = {}
    if scene.goal and not revealed:
        rules = scene.goal.rules
        target = Marker(rules.sign, "primary", unsure=rules.targets is Targets.ANY_LAND)
        markers = dict.fromkeys(grid.cells(scene.targets & board.hidden), target)
    for cell, worth, relic in scene.chests:
        if board.hidden & grid.bit(cell):
            markers[cell] = Marker.chest(worth, relic=relic)
    lit = remark.clues, remark.safe, remark.mines, remark.touched
    return Overlay(
        markers=markers,
        mines={kind: MineLook(*look) for kind, look in scene.mines.items()},
        lights=dict(zip((Light.CLUE, Light.SAFE, Light.MINE, Light.AIM), lit, strict=True)),
        hit=board.hit,
        old_chests=grid.mask(chest.cell for chest in scene.chests) & ~board.hidden,
        revealed=dict(zip(kinds, board.layout.placed, strict=True)) if revealed else {},
        supposed=dict(zip(kinds, remark.supposed, strict=False)),
        callout=callout,
        fleet=fleet,
        foes={
            kind: FoeLook(card.symbol, card.glyph, card.colour, card.kind.is_friend)
            for kind, card in scene.foes.items()
        },
    )


def strip(entries: Sequence[Finding], shown: int | None, width: int) -> list[Content]:
    """A sign for each entry, under a bar for its wind. A long strip slides to the one shown."""
    step = max(1, min(_WIDEST_STEP, width // max(1, len(entries))))
    first = max(0, min((shown or 0) - width // 2, len(entries) - width))
    top = max((entry.after.wind for entry in entries), default=0)
    bars, signs = [], []
    for place, entry in list(enumerate(entries))[first : first + width]:
        badge, press = BADGES[entry.kind], f"{ENTRY}{place}"
        sign = badge(badge.sign.center(step))
        signs.append(clickable(sign.stylize("bold reverse") if place == shown else sign, press))
        if top:
            bar = _BARS[(len(_BARS) - 1) * entry.after.wind // top] * step
            is_news = not (entry.kind is Kind.PLAIN or entry.kind.is_missed)
            bars.append(clickable(badge(bar) if is_news else Content.styled(bar, "$line"), press))
    return [Content.assemble(*line) for line in (bars, signs) if line]
