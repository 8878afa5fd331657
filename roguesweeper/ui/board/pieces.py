"""Foes, their paths and a chain's blast, as pieces that lie on cells.

Unlike a trait, a piece may lie on water or one cell off the board. `tiles.py` draws them.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise

from roguesweeper.engine.grid import ORTHOGONAL, Cell, Offset
from roguesweeper.foes.fleet import Fleet, Foe
from roguesweeper.foes.kinds import Side
from roguesweeper.ui.board.overlay import FoeLook, Overlay, ShotPreview

NORTH, EAST, SOUTH, WEST = (-1, 0), (0, 1), (1, 0), (0, -1)
_TOWARD = {Side.NORTH: NORTH, Side.EAST: EAST, Side.SOUTH: SOUTH, Side.WEST: WEST}


@dataclass(frozen=True)
class Token:
    """A foe of one cell."""

    look: FoeLook
    pips: int
    losing: int = 0
    """The pips that the previewed chain would take."""
    is_submerged: bool = False


@dataclass(frozen=True)
class Limb:
    """One cell of a foe with a body."""

    token: Token
    joins: frozenset[Offset]
    """The sides on which the body goes on."""
    eyes: frozenset[Offset]
    """The sides of the cell, west or east, that have an eye."""
    is_head: bool
    """Whether it bears the foe's glyph, as a body too narrow for eyes does."""


@dataclass(frozen=True)
class Coming:
    """Where a foe will come onto the board."""

    look: FoeLook
    moves: int


@dataclass(frozen=True)
class Track:
    """A cell of a path."""

    look: FoeLook
    heading: Offset | None
    """None at the path's end."""
    is_next: bool = False
    """Whether the foe will stand here after the next move."""


@dataclass(frozen=True)
class Shield:
    """Beside a foe, on the side from which mines do it no harm."""

    is_upright: bool


@dataclass(frozen=True)
class Flash:
    """For a frame of an animation, it takes the whole cell."""

    text: str
    tone: str


class Flame(Enum):
    CHAIN = auto()
    BLAST = auto()


Piece = Token | Limb | Coming | Track | Shield | Flash | Flame
Pieces = Mapping[Cell, tuple[Piece, ...]]
_Placed = Iterator[tuple[Cell, Piece]]


def pieces_of(overlay: Overlay) -> Pieces:
    fleet, shot = overlay.fleet, overlay.shot or ShotPreview()
    pieces: defaultdict[Cell, tuple[Piece, ...]] = defaultdict(tuple)
    for cell, piece in _flames(shot):
        pieces[cell] += (piece,)
    for foe in fleet.foes:
        look = overlay.foes.get(foe.kind.id, FoeLook(is_friend=foe.kind.is_friend))
        token = Token(look, foe.pips, min(foe.pips, shot.harm.get(foe.number, 0)), foe.is_submerged)
        for cell, piece in (*_figure(foe, token), *_shield(foe), *_path(foe, look, fleet)):
            pieces[cell] += (piece,)
    return dict(pieces)


@lru_cache(16)
def next_places(fleet: Fleet) -> Mapping[int, tuple[int, list[Cell]]]:
    """By number, each foe that the next move shifts: its step then, and the cells that it gains."""
    places = {}
    for foe_turn in fleet.advanced()[1]:
        foe, after = foe_turn.before, foe_turn.after
        if foe_turn.has_arrived or after is None:
            places[foe.number] = len(foe.path) - 1, [foe.path[-1]]
        elif foe.is_on_board and after.step != foe.step:
            places[foe.number] = after.step, [it for it in after.cells if it not in foe.cells]
    return places


def _flames(shot: ShotPreview) -> _Placed:
    chain = {blast.mine for blast in shot.blasts}
    for cell in frozenset[Cell]().union(*(blast.cells for blast in shot.blasts)):
        yield cell, Flame.CHAIN if cell in chain else Flame.BLAST


def _figure(foe: Foe, token: Token) -> _Placed:
    if not foe.is_on_board:
        yield foe.cell, Coming(token.look, foe.wait)
    elif len(foe.cells) == 1:
        yield foe.cell, token
    else:
        yield from _body(foe, token)


def _body(foe: Foe, token: Token) -> _Placed:
    """Its eyes are at the outer joints of the highest row that has any."""
    cells = set(foe.cells)
    joints = sorted(cell for cell in cells if _beside(cell, EAST) in cells)
    brow = [cell for cell in joints if cell[0] == joints[0][0]]
    eyes = {(brow[0], EAST), (_beside(brow[-1], EAST), WEST)} if brow else set()
    for cell in sorted(cells):
        joins = frozenset(side for side in ORTHOGONAL if _beside(cell, side) in cells)
        own_eyes = frozenset(side for where, side in eyes if where == cell)
        yield cell, Limb(token, joins, own_eyes, is_head=cell == foe.cell and not eyes)


def _shield(foe: Foe) -> _Placed:
    if foe.shield:
        side, cells = _TOWARD[foe.shield], foe.cells
        for cell in cells:
            if _beside(cell, side) not in cells:
                yield _beside(cell, side), Shield(is_upright=side in (EAST, WEST))


def _path(foe: Foe, look: FoeLook, fleet: Fleet) -> _Placed:
    headings = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(foe.path)]
    next_step, gained = next_places(fleet).get(foe.number, (0, []))
    has_body = len(foe.kind.body) > 1
    for step in range(max(0, foe.step) + 1, len(foe.path)):
        cell, heading = foe.path[step], headings[step] if step < len(headings) else None
        yield cell, Track(look, heading, step == next_step and cell in gained)
    for cell in gained if has_body else ():
        yield cell, Track(look, headings[next_step - 1], is_next=True)


def _beside(cell: Cell, side: Offset) -> Cell:
    return cell[0] + side[0], cell[1] + side[1]
