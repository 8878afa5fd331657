"""Generation by repair: scatter the mines, and move one whenever the proof is stuck."""

from __future__ import annotations

from dataclasses import dataclass

from roguesweeper.engine.board import Board
from roguesweeper.engine.clues import LEGIBLE_SUMS
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.engine.layout import Layout
from roguesweeper.engine.random import Rng
from roguesweeper.engine.setup import Setup
from roguesweeper.generator.proof import Proof
from roguesweeper.solver.geometry import pick, pick_many
from roguesweeper.solver.phrases import counted, kind_name, listed
from roguesweeper.solver.prover import TOP_TIER


class NoRoom(BadInput):
    """A kind has more mines than cells to put them in."""


@dataclass(frozen=True)
class Order:
    """What a layout must be like."""

    setup: Setup
    start: Cell
    """Must be blank."""
    tier: int
    insights: int = 0
    widest_opening: int | None = None
    """The most cells that the cascade from the start should open."""


def proved_layout(setup: Setup, start: Cell, rng: Rng, tier: int = TOP_TIER) -> Layout:
    """A layout with a blank start that needs no guess. Raises `BadInput` if none is found."""
    if proof := Workshop(Order(setup, start, tier), rng).build(400 + 4 * setup.mines):
        return proof.layout
    raise BadInput(f"found no board with {stocks_in_words(setup)} that needs no guess; try fewer")


def stocks_in_words(setup: Setup) -> str:
    return listed([counted(s.count, kind_name(s.kind)) for s in setup.stocks if s.count])


class Workshop:
    """One layout, and the work of making it fit its order."""

    def __init__(self, order: Order, rng: Rng) -> None:
        self._order, self._rng = order, rng
        setup, grid = order.setup, order.setup.grid
        start = grid.bit(order.start)
        barred = grid.grow(start) | setup.safe
        self._rooms = [s.zone & ~barred & ~setup.sources(s.kind, start) for s in setup.stocks]

    def build(self, moves: int) -> Proof | None:
        """A finished proof, or None if that many moves of a mine do not lead to one."""
        layout = self._scattered()
        proof = None
        for _ in range(moves):
            if mended := self._mended(layout):
                layout = mended
                continue
            board = Board.landed(layout, self._order.start)
            if proof:
                proof.switch_to(board)
            else:
                proof = Proof(board, self._order.tier)
            if proof.finish():
                return proof
            layout = self._unstuck(proof)
        return None

    def _scattered(self) -> Layout:
        stocks, rooms = self._order.setup.stocks, self._rooms
        placed = [0] * len(stocks)
        for place in sorted(range(len(stocks)), key=lambda place: rooms[place].bit_count()):
            free, stock = rooms[place] & ~sum(placed), stocks[place]
            if free.bit_count() < stock.count:
                wanted = counted(stock.count, kind_name(stock.kind))
                raise NoRoom(f"there is room for {free.bit_count()} of the {wanted}")
            placed[place] = pick_many(free, stock.count, self._rng)
        return Layout(self._order.setup, tuple(placed), self._rng.word())

    def _mended(self, layout: Layout) -> Layout | None:
        """A step toward legible sums and a modest opening; None if the layout has both."""
        grid, order = layout.grid, self._order
        if illegible := sum(at for total, at in layout.sums.items() if total not in LEGIBLE_SUMS):
            crowd = layout.setup.influences(grid.cells(illegible)[0])
            return self._moved(layout, crowd, ~crowd)
        if order.widest_opening is not None:
            opening = layout.cascade(grid.bit(order.start))
            if opening.bit_count() > order.widest_opening and opening & self._rooms[0]:
                return self._moved(layout, ~grid.grow(opening), opening & layout.blanks)
        return None

    def _unstuck(self, proof: Proof) -> Layout:
        layout, grid = proof.layout, proof.layout.grid
        undecided = proof.prover.knowledge.undecided
        edge = grid.grow(proof.board.opened)
        blocking = edge & undecided & layout.mines or edge & grid.grow(undecided) & layout.mines
        return self._moved(layout, blocking, undecided & ~edge)

    def _moved(self, layout: Layout, sources: Mask, destinations: Mask) -> Layout:
        """One mine moved, from and to the cells asked for as far as they allow."""
        source = pick(layout.mines & sources or layout.mines, self._rng)
        placed = list(layout.placed)
        place = next(place for place, mines in enumerate(placed) if mines & source)
        if free := self._rooms[place] & layout.safe:
            placed[place] ^= source | pick(free & destinations or free, self._rng)
        return Layout(layout.setup, tuple(placed), layout.salt)
