"""A board as layers: each trait that a cell can have, with the cells that have it.

A cell's face follows from its traits alone, so what needs repainting is where two sets of layers
differ.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

from roguesweeper.engine.clues import BLANK, Clue, Mark
from roguesweeper.engine.grid import AROUND, Cell, Mask
from roguesweeper.engine.kinds import PLAIN, MineKind
from roguesweeper.engine.view import View
from roguesweeper.ui.board.overlay import Light, Marker, MineLook, Overlay


class State(Enum):
    FLAG = auto()
    WRONG_FLAG = auto()
    KNOWN_SAFE = auto()
    FINISHED = auto()
    REEF = auto()
    HIT = auto()
    BLASTED = auto()
    COUNTED = auto()
    """Can count toward the clue under the cursor."""
    CURSOR = auto()


@dataclass(frozen=True)
class Mine:
    glyph: str
    symbol: str
    """Its letter, for ASCII mode."""
    colour: str | None

    @classmethod
    def plain(cls) -> "Mine":
        return _mine(PLAIN, Overlay())


@dataclass(frozen=True)
class Supposed:
    """A mine that could have lain here."""

    mine: Mine


@dataclass(frozen=True)
class Chance:
    percent: int
    """0 and 100 are certain; nothing else is rounded to them."""


@dataclass(frozen=True)
class Glow:
    tone: str
    strength: float


Trait = Clue | Mark | Marker | Mine | Supposed | Light | State | Chance | Glow
Layers = Mapping[Trait, Mask]


def board_layers(view: View, overlay: Overlay) -> Layers:
    setup, grid = view.setup, view.grid
    layers: defaultdict[Trait, Mask] = defaultdict(int)
    for clue, cells in view.clues.items():
        layers[clue] = cells
    for mark, cells in setup.marks:
        layers[mark] |= cells & view.hidden
    for light, cells in overlay.lights.items():
        layers[light] = cells
    for cell, marker in overlay.markers.items():
        layers[marker] |= grid.bit(cell)
    for cell, odds in overlay.odds.items():
        layers[_chance(odds)] |= grid.bit(cell) & view.hidden
    for stock, shown in zip(setup.stocks, view.shown, strict=True):
        revealed = overlay.revealed.get(stock.kind.id, 0) & ~view.flags
        layers[_mine(stock.kind, overlay)] |= shown | revealed
        if supposed := overlay.supposed.get(stock.kind.id):
            layers[Supposed(_mine(stock.kind, overlay))] |= supposed
    wrong = view.flags & ~sum(overlay.revealed.values()) if overlay.revealed else 0
    layers[State.FLAG] = view.flags & ~wrong
    layers[State.WRONG_FLAG] = wrong
    layers[State.KNOWN_SAFE] = view.known_safe
    layers[State.FINISHED] = view.opened & ~unfinished_clues(view)
    layers[State.REEF] = setup.boosted & ~view.opened
    layers[State.HIT] = overlay.hit
    layers[State.BLASTED] = overlay.blasted
    return layers


def cursor_layers(view: View, cursor: Cell) -> Layers:
    counted = 0 if view.clue(cursor) in (None, BLANK) else view.setup.influences(cursor)
    return {State.CURSOR: view.grid.bit(cursor), State.COUNTED: counted}


def differences(before: Layers, after: Layers) -> Mask:
    changed = 0
    for trait in before.keys() | after.keys():
        changed |= before.get(trait, 0) ^ after.get(trait, 0)
    return changed


def unfinished_clues(view: View) -> Mask:
    """The clues that some hidden cell without a flag lies beside, or can count toward."""
    grid, undecided = view.grid, view.hidden & ~view.flags
    reached = grid.spread(undecided, AROUND)
    for stock, left in zip(view.setup.stocks, view.mines_left(), strict=True):
        if left and not stock.kind.is_plain:
            reached |= grid.spread(undecided & stock.zone, stock.kind.area)
    return reached & view.opened & ~view.clues.get(BLANK, 0)


def _mine(kind: MineKind, overlay: Overlay) -> Mine:
    given = overlay.mines.get(kind.id, MineLook())
    symbol = "✱" if kind.symbol == PLAIN.symbol else kind.symbol
    return Mine(given.glyph or symbol, kind.symbol, given.colour)


def _chance(odds: float) -> Chance:
    return Chance(int(odds) * 100 if odds in (0, 1) else min(99, max(1, round(odds * 100))))
