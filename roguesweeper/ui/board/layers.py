"""A board as layers: each trait that a cell can have, with the cells that have it.

A cell's face follows from its traits alone, so what needs repainting is where two sets of layers
differ.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from itertools import combinations

from roguesweeper.engine.clues import BLANK, Clue, Mark
from roguesweeper.engine.grid import AROUND, Cell, Mask
from roguesweeper.engine.kinds import PLAIN, MineKind
from roguesweeper.engine.view import View
from roguesweeper.ui.board import signs
from roguesweeper.ui.board.overlay import Light, Marker, MineLook, Overlay


class State(Enum):
    FLAG = auto()
    WRONG_FLAG = auto()
    KNOWN_SAFE = auto()
    NOTED_SAFE = auto()
    MAYBE = auto()
    OLD_CHEST = auto()
    FAVOURED = auto()
    FINISHED = auto()
    REEF = auto()
    HIT = auto()
    BLASTED = auto()
    CRATER = auto()
    FUSE = auto()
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
class Named:
    """The kind that a flag or a tentative note names."""

    mine: Mine


@dataclass(frozen=True)
class Haunt:
    """Ground on which a kind that has a limited place may lie."""

    sign: str


@dataclass(frozen=True)
class Read:
    """A cell whose clue is, or will be, a reading."""

    sign: str


@dataclass(frozen=True)
class InRegion:
    """Ground of a region whose number of mines is shown."""

    letter: str

    @property
    def colour(self) -> str:
        return signs.REGION_COLOURS[(ord(self.letter) - ord("a")) % len(signs.REGION_COLOURS)]


@dataclass(frozen=True)
class Chance:
    percent: int
    """0 and 100 are certain; nothing else is rounded to them."""


@dataclass(frozen=True)
class Glow:
    tone: str
    strength: float


Trait = (
    Clue | Mark | Marker | Mine | Supposed | Named | Haunt | Read | InRegion | Light | State
    | Chance | Glow
)  # fmt: skip
Layers = Mapping[Trait, Mask]


def board_layers(view: View, overlay: Overlay) -> Layers:
    setup, grid = view.setup, view.grid
    layers: defaultdict[Trait, Mask] = defaultdict(int)
    for clue, cells in view.clues.items():
        layers[clue] = cells
    for mark, cells in setup.marks:
        layers[mark] |= cells & view.hidden
    for (_, cells), sign in zip(setup.readings, signs.reading_signs(setup), strict=False):
        layers[Read(sign)] = cells & ~view.clues.get(BLANK, 0)
    for haunt, cells, _ in haunts(view):
        layers[haunt] |= cells
    for cells, letter in setup.regions.items():
        layers[InRegion(letter)] = cells
    for stock, cells in zip(setup.stocks, view.notes.kinds, strict=False):
        layers[Named(_mine(stock.kind, overlay))] |= cells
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
    layers[State.NOTED_SAFE] = view.notes.safe
    layers[State.MAYBE] = view.notes.maybe
    layers[State.OLD_CHEST] = overlay.old_chests
    layers[State.FAVOURED] = overlay.favoured
    layers[State.FINISHED] = view.opened & ~unfinished_clues(view)
    layers[State.REEF] = setup.boosted & ~view.opened
    layers[State.HIT] = overlay.hit
    layers[State.BLASTED] = overlay.blasted
    layers[State.CRATER] = view.craters
    layers[State.FUSE] = overlay.fuses
    return layers


def haunts(view: View) -> Iterator[tuple[Haunt, Mask, list[MineKind]]]:
    """Hidden ground by the kinds of limited place that may lie on it, and those kinds."""
    pairs = zip(view.setup.stocks, view.mines_left(), strict=True)
    limited = [(stock, left) for stock, left in pairs if stock.zone != view.grid.land]
    grounds: dict[tuple[int, ...], Mask] = {(): view.hidden}
    for place, (stock, left) in enumerate(limited):
        for places, cells in tuple(grounds.items()) if left else ():
            grounds[places], grounds[*places, place] = cells & ~stock.zone, cells & stock.zone
    for places, cells in grounds.items():
        if places and cells:
            sign = signs.HAUNTS[-1 if places[1:] else places[0]]
            yield Haunt(sign), cells, [limited[place][0].kind for place in places]


def cursor_layers(view: View, cursor: Cell) -> Layers:
    counted = bound_by_law(view, cursor)
    if view.clue(cursor) not in (None, BLANK):
        counted = view.bearing_on(cursor)
    return {State.CURSOR: view.grid.bit(cursor), State.COUNTED: counted}


def bound_by_law(view: View, cell: Cell) -> Mask:
    """The cells that a law ties to a mine, a flag or a tentative note there."""
    bit, setup, cells = view.grid.bit(cell), view.setup, 0
    if bit & (view.flags | view.uncovered | view.notes.maybe):
        for law in setup.laws:
            for clause in law.clauses(view.grid, setup.clearing, bit):
                cells |= clause.cells if (clause.centre or clause.cells) & bit else 0
    return cells & ~bit


def has_long_clues(view: View) -> bool:
    """Whether a clue can take two columns or more, and so needs a third to stand apart."""
    setup = view.setup
    is_signed = setup.marks or setup.readings or any(it.kind.weight < 0 for it in setup.stocks)
    return bool(is_signed or setup.regions) or any(clue.value > 9 for clue in view.clues)


def differences(before: Layers, after: Layers) -> Mask:
    changed = 0
    for trait in before.keys() | after.keys():
        changed |= before.get(trait, 0) ^ after.get(trait, 0)
    return changed


def partly(layers: Layers, others: Layers, cells: Mask) -> Layers:
    """The layers, with those cells as the others have them."""
    traits = {**layers, **others}
    return {it: layers.get(it, 0) & ~cells | others.get(it, 0) & cells for it in traits}


def unfinished_clues(view: View) -> Mask:
    """The clues that may yet tell something: of a cell without a flag, or of a flag's kind."""
    grid, undecided = view.grid, view.hidden & ~view.flags
    stocks = [it for it, left in zip(view.setup.stocks, view.mines_left(), strict=True) if left]
    reached = grid.spread(undecided, AROUND)
    for stock in stocks:
        if not stock.kind.is_plain:
            reached |= grid.spread(undecided & stock.zone, stock.kind.area)
    for one, other in combinations(stocks, 2):
        first, second = {*one.kind.area}, {*other.kind.area}
        telling = first ^ second if one.kind.weight == other.kind.weight else first | second
        unnamed = view.flags & ~sum(view.notes.kinds) & one.zone & other.zone
        reached |= grid.spread(unnamed, tuple(telling))
    for reading, cells in view.setup.readings:
        reached &= ~cells
        for cell in grid.cells(cells & view.opened):
            seen = reading.scope(grid, grid.index(cell), view.flags | view.uncovered)
            reached |= grid.bit(cell) if seen & undecided else 0
    return reached & view.opened & ~view.clues.get(BLANK, 0)


def _mine(kind: MineKind, overlay: Overlay) -> Mine:
    given = overlay.mines.get(kind.id, MineLook())
    symbol = "✱" if kind.symbol == PLAIN.symbol else kind.symbol
    return Mine(given.glyph or symbol, kind.symbol, given.colour)


def _chance(odds: float) -> Chance:
    return Chance(int(odds) * 100 if odds in (0, 1) else min(99, max(1, round(odds * 100))))
