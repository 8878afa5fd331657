"""A board in play, and the one way to change it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property

from roguesweeper.engine.actions import (
    Action,
    Chord,
    Detonate,
    Dig,
    Flag,
    FlagRound,
    Note,
    Sound,
    Survey,
    Uncover,
)
from roguesweeper.engine.chord import chord_targets, forced_flags
from roguesweeper.engine.errors import Refused
from roguesweeper.engine.events import (
    Cleared,
    Detonated,
    Event,
    Flagged,
    Hit,
    MarkedSafe,
    MinesShown,
    Opened,
    Surveyed,
    Unflagged,
)
from roguesweeper.engine.firing import fireable_bit
from roguesweeper.engine.grid import Cell, Grid, Mask
from roguesweeper.engine.layout import Layout
from roguesweeper.engine.notes import Notes, Verdict
from roguesweeper.engine.view import Tally, View


@dataclass(frozen=True)
class Board:
    layout: Layout
    opened: Mask = 0
    flags: Mask = 0
    shown: Mask = 0
    """Mines in sight, whether they were hit, fired or uncovered without harm."""
    hit: Mask = 0
    sounded: Mask = 0
    """Cells found to be safe without being opened."""
    surveyed: tuple[Mask, ...] = ()
    notes: Notes = field(default_factory=Notes)
    craters: Mask = 0
    """The mines that were fired."""

    @classmethod
    def landed(cls, layout: Layout, landing: Cell) -> Board:
        """The board with its landing, and the cascade from it, already open."""
        return cls(layout, layout.cascade(layout.grid.bit(landing)))

    def with_opened(self, opened: Mask) -> Board:
        """For bots that only dig. It is several times quicker than `replace`."""
        twin = object.__new__(Board)
        vars(twin).update(vars(self), opened=opened)
        vars(twin).pop("view", None)
        return twin

    @property
    def grid(self) -> Grid:
        return self.layout.setup.grid

    @property
    def hidden(self) -> Mask:
        return self.grid.land & ~(self.opened | self.shown)

    @property
    def cleared(self) -> bool:
        return self.opened == self.layout.safe

    @cached_property
    def view(self) -> View:
        layout, setup = self.layout, self.layout.setup
        regions, opened, shown = setup.tallied + self.surveyed, self.opened, self.shown
        return View(
            setup,
            {clue: seen for clue, cells in layout.clues.items() if (seen := cells & opened)},
            tuple([mines & shown for mines in layout.placed]),
            self.flags,
            (setup.safe | self.sounded) & ~opened,
            tuple([Tally(cells, (cells & layout.mines).bit_count()) for cells in regions]),
            self.notes,
            self.hit,
            self.craters,
        )


Outcome = tuple[Board, list[Event]]


def apply(board: Board, action: Action) -> Outcome:
    """The board after the action, and what happened. Raises `Refused` if it is not allowed."""
    match action:
        case Dig(cell):
            return _dig(board, cell)
        case Flag(cell):
            return _flag(board, cell)
        case Note():
            return _note(board, action)
        case FlagRound(cell):
            return _flag_round(board, cell)
        case Chord(cell):
            return _chord(board, cell)
        case Detonate(cell):
            return _detonate(board, cell)
        case Uncover(cells):
            board, shown = _show(board, cells)
            board, opened = _open(board, cells & board.hidden)
            return board, shown + opened
        case Sound(cells):
            board, shown = _show(board, cells)
            safe = cells & board.hidden & ~(board.sounded | board.layout.setup.safe)
            board = _erased(replace(board, sounded=board.sounded | safe), safe)
            return board, [*shown, MarkedSafe(safe)] if safe else shown
        case Survey(cells):
            return _survey(board, cells & board.grid.land)


def _hidden_bit(board: Board, cell: Cell) -> Mask:
    if cell not in board.grid:
        raise Refused("That is not on the board.")
    bit = board.grid.bit(cell)
    if bit & board.opened:
        raise Refused("That cell is already open.")
    if bit & board.shown:
        raise Refused("That mine is already uncovered.")
    return bit


def _dig(board: Board, cell: Cell) -> Outcome:
    bit = _hidden_bit(board, cell)
    if bit & board.flags:
        raise Refused("That cell is flagged. Lift the flag to dig it.")
    if kind := board.layout.kind_at(cell):
        board = replace(board, shown=board.shown | bit, hit=board.hit | bit)
        return _erased(board, bit), [Hit(cell, kind)]
    return _open(board, bit)


def _detonate(board: Board, cell: Cell) -> Outcome:
    bit = fireable_bit(board.view, cell)
    if kind := board.layout.kind_at(cell):
        board = replace(board, shown=board.shown | bit, craters=board.craters | bit)
        return _erased(board, bit), [Detonated(cell, kind)]
    return _open(board, bit)


def _open(board: Board, origin: Mask) -> Outcome:
    if not origin:
        return board, []
    fresh = board.layout.cascade(origin, board.opened)
    board = _erased(replace(board, opened=board.opened | fresh), fresh)
    opened = Opened(origin, fresh)
    return board, [opened, Cleared()] if board.cleared else [opened]


def _show(board: Board, cells: Mask) -> Outcome:
    mines = cells & board.layout.mines & ~board.shown
    board = _erased(replace(board, shown=board.shown | mines), mines)
    return board, [MinesShown(mines)] if mines else []


def _erased(board: Board, cells: Mask) -> Board:
    notes = board.notes
    if not cells & (board.flags | notes.safe | notes.maybe):
        return board
    return replace(board, flags=board.flags & ~cells, notes=notes.without(cells))


def _flag(board: Board, cell: Cell) -> Outcome:
    """A tentative note that becomes a flag keeps its kind."""
    bit = _hidden_bit(board, cell)
    if board.flags & bit:
        return _note(board, Note(cell, Verdict.NONE))
    return _note(board, Note(cell, Verdict.MINE, board.notes.stock_at(bit)))


def _note(board: Board, note: Note) -> Outcome:
    bit, is_flag = _hidden_bit(board, note.cell), note.verdict is Verdict.MINE
    if note.stock is not None:
        if not (is_flag or note.verdict is Verdict.MAYBE):
            raise Refused("Only a flag or a tentative note can name a kind.")
        if note.stock not in range(len(board.layout.placed)):
            raise Refused("This board has no such kind of mine.")
    flags = board.flags | bit if is_flag else board.flags & ~bit
    notes = board.notes.rewritten(bit, note.verdict, note.stock)
    event = Flagged(note.cell) if is_flag else Unflagged(note.cell)
    return replace(board, flags=flags, notes=notes), [event] if flags != board.flags else []


def _flag_round(board: Board, cell: Cell) -> Outcome:
    events: list[Event] = []
    for mine, stock in forced_flags(board.view, cell).items():
        board, happened = _note(board, Note(mine, Verdict.MINE, stock))
        events += happened
    return board, events


def _chord(board: Board, cell: Cell) -> Outcome:
    events: list[Event] = []
    for target in chord_targets(board.view, cell):
        if board.hidden & board.grid.bit(target):
            board, happened = _dig(board, target)
            events += happened
            if isinstance(happened[0], Hit):
                break
    return board, events


def _survey(board: Board, cells: Mask) -> Outcome:
    if not cells or cells in board.layout.setup.tallied + board.surveyed:
        return board, []
    mines = (cells & board.layout.mines).bit_count()
    return replace(board, surveyed=(*board.surveyed, cells)), [Surveyed(cells, mines)]
