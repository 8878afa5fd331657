"""Generation by repair: scatter the mines, and move one whenever the proof is stuck."""

from __future__ import annotations

from dataclasses import dataclass, replace

from roguesweeper.engine.board import Board
from roguesweeper.engine.clues import LEGIBLE_SUMS
from roguesweeper.engine.english import listed
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.engine.layout import Layout
from roguesweeper.engine.random import Rng
from roguesweeper.engine.setup import Setup
from roguesweeper.generator.proof import Proof
from roguesweeper.solver.geometry import nearest, pick, pick_many
from roguesweeper.solver.phrases import kind_name, so_many
from roguesweeper.solver.prover import TOP_TIER

_WORK_PER_CELL, _MOST_WORK = 2000, 1_500_000
"""The work allowed for a rectangle, in the prover's measure."""
_WORK_PER_MOVE, _CELLS_PER_WORK = 20, 10
"""What moving a mine and working out the clues again count as."""
_OPENING_TRIES = 20
"""After so many moves in a row, an opening that too few mines cannot hem in is let grow."""
_SETBACK = 2
"""How many cells of progress a move may lose, and as many again for each move turned down."""
_PATIENCE = 120
"""How many moves in a row may fail to get the proof further than it has ever been."""
_INSIGHT_WORTH = 40
"""In cells of progress."""
_NUDGE_PERCENT, _RECENT_PERCENT = 30, 80
_STAGES_COMPARED = 3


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
    shown: Mask = 0
    """Mines that are in sight from the start, and so must stay where they are."""


def proved_layout(setup: Setup, start: Cell, rng: Rng, tier: int = TOP_TIER) -> Layout:
    """A layout with a blank start that needs no guess. Raises `BadInput` if none is found."""
    workshop = Workshop(Order(setup, start, tier), rng)
    most_work = min(_WORK_PER_CELL * setup.grid.land.bit_count(), _MOST_WORK)
    while workshop.work < most_work:
        if proof := workshop.build(workshop.scattered(), most_work):
            return proof.layout
    raise BadInput(f"found no board with {stocks_in_words(setup)} that needs no guess; try fewer")


def stocks_in_words(setup: Setup) -> str:
    return listed([so_many(s.count, kind_name(s.kind)) for s in setup.stocks if s.count])


class Workshop:
    """Moves one mine at a time until a layout fits its order."""

    def __init__(self, order: Order, rng: Rng) -> None:
        self._order, self._rng = order, rng
        setup, grid = order.setup, order.setup.grid
        start = grid.bit(order.start)
        barred = grid.grow(start) | setup.safe
        self._rooms = [s.zone & ~barred & ~setup.sources(s.kind, start) for s in setup.stocks]
        self._too_wide = 0
        self.work = 0
        """In the prover's measure."""

    def scattered(self, like: Layout | None = None) -> Layout:
        """A first layout: at random, or with its mines as near as may be to those of another."""
        setup, rng = self._order.setup, self._rng
        placed = [0] * len(setup.stocks)
        for place in sorted(range(len(placed)), key=lambda place: self._rooms[place].bit_count()):
            free, stock = self._rooms[place] & ~sum(placed), setup.stocks[place]
            if free.bit_count() < stock.count:
                wanted = so_many(stock.count, kind_name(stock.kind))
                raise NoRoom(f"there is room for only {free.bit_count()} of the {wanted}")
            own = like.placed[place] if like else 0
            liked = (own & self._order.shown, own, like.placed[0]) if like else ()
            for cells in (*liked, free):
                missing = stock.count - placed[place].bit_count()
                placed[place] |= pick_many(cells & free & ~placed[place], missing, rng)
        return Layout(setup, tuple(placed), like.salt if like else rng.word())

    def build(self, layout: Layout, most_work: int) -> Proof | None:
        """The finished proof with the most insights, up to those ordered; None if there is none."""
        proof, best, refusals = None, None, 0
        record, patience = 0, _PATIENCE
        while self.work < most_work and patience:
            patience -= 1
            self.work += _WORK_PER_MOVE + layout.grid.land.bit_count() // _CELLS_PER_WORK
            if mended := self._mended(layout):
                layout = mended
                continue
            trial = self._tried(layout, proof, most_work)
            if trial.board.cleared and (best is None or trial.insights > best.insights):
                best = trial
                if best.insights >= self._order.insights:
                    break
            if (progress := self._progress(trial)) > record:
                record, patience = progress, _PATIENCE
            if proof is None or self._is_worth_keeping(trial, proof, refusals):
                proof, refusals = trial, 0
            else:
                refusals += 1
            layout = self._sharpened(proof) if proof.board.cleared else self._unstuck(proof)
        return best

    def _tried(self, layout: Layout, last: Proof | None, most_work: int) -> Proof:
        order = self._order
        board = replace(Board.landed(layout, order.start), shown=order.shown & layout.mines)
        trial = last.for_layout(board) if last else Proof(board, order.tier)
        done = trial.prover.work
        trial.finish(most_work - self.work)
        self.work += trial.prover.work - done
        return trial

    def _is_worth_keeping(self, trial: Proof, proof: Proof, refusals: int) -> bool:
        if proof.board.cleared:
            # Getting stuck is welcome here, since the way out may take an insight.
            return trial.insights >= proof.insights
        return self._progress(trial) >= self._progress(proof) - _SETBACK * (1 + refusals)

    def _progress(self, proof: Proof) -> int:
        insights = min(proof.insights, self._order.insights)
        return proof.board.opened.bit_count() + _INSIGHT_WORTH * insights

    def _mended(self, layout: Layout) -> Layout | None:
        """A move toward legible sums and a modest opening; None if the layout has both."""
        grid, order = layout.grid, self._order
        if illegible := sum(at for total, at in layout.sums.items() if total not in LEGIBLE_SUMS):
            crowd = layout.setup.influences(grid.cells(illegible)[0])
            return self._moved(layout, crowd, ~crowd)
        if order.widest_opening is not None:
            opening = layout.cascade(grid.bit(order.start))
            widest = order.widest_opening * (1 + self._too_wide // _OPENING_TRIES)
            if opening.bit_count() > widest:
                self._too_wide += 1
                return self._moved(layout, ~grid.grow(opening), opening & layout.blanks)
            self._too_wide -= self._too_wide % _OPENING_TRIES
        return None

    def _unstuck(self, proof: Proof) -> Layout:
        """A mine at the edge of what is proved moves by one cell, or far into the unknown."""
        layout, grid = proof.layout, proof.layout.grid
        undecided = proof.prover.knowledge.undecided
        edge = grid.grow(proof.board.opened)
        blocking = edge & undecided & layout.mines or nearest(grid, undecided, edge & layout.mines)
        if self._rng.chance(_RECENT_PERCENT):
            # The later the proof came upon a mine, the less of it has to be done again.
            late = (blocking & ~grid.grow(stage.opened) for stage in reversed(proof.stages))
            blocking = next(filter(None, late), blocking)
        source = pick(blocking or layout.mines, self._rng)
        nudge = self._rng.chance(_NUDGE_PERCENT)
        return self._moved(layout, source, grid.grow(source) if nudge else undecided & ~edge)

    def _sharpened(self, proof: Proof) -> Layout:
        """A mine goes just behind the few cells through which the proof once had to pass."""
        stages = self._rng.sample(proof.stages, _STAGES_COMPARED)
        if not stages:
            return self._moved(proof.layout, proof.layout.mines, proof.layout.safe)
        grid, narrowest = proof.layout.grid, min(stages, key=lambda s: s.prover.safe.bit_count())
        unseen = ~grid.grow(narrowest.opened)
        return self._moved(proof.layout, unseen, grid.grow(narrowest.prover.safe) & unseen)

    def _moved(self, layout: Layout, sources: Mask, destinations: Mask) -> Layout:
        """One mine moved, from and to the cells asked for as far as they allow."""
        movable = layout.mines & ~self._order.shown
        if not movable:
            return layout
        source = pick(movable & sources or movable, self._rng)
        placed = list(layout.placed)
        place = next(place for place, mines in enumerate(placed) if mines & source)
        if free := self._rooms[place] & layout.safe:
            placed[place] ^= source | pick(free & destinations or free, self._rng)
        return Layout(layout.setup, tuple(placed), layout.salt)
