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
from roguesweeper.generator.lawful import Mender
from roguesweeper.generator.necessity import necessity, telltales
from roguesweeper.generator.proof import Proof
from roguesweeper.solver.geometry import nearest, pick, pick_many, within
from roguesweeper.solver.phrases import kind_name, so_many
from roguesweeper.solver.prover import TOP_TIER

_WORK_PER_CELL, _MOST_WORK = 2000, 1_500_000
"""The work allowed for a rectangle, in the prover's measure."""
_MOST_WORK_WITH_A_RULE = 300_000
"""A step takes several times as long where there is a law or a reading."""
_TRIAL_WORK, _TRIAL_PERCENT = 600_000, 90
"""A search that has never opened so much of the board after so much work is given up. The last
tenth of a board takes twice the work of the rest, so it would not be finished."""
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
_MENDS_PER_CELL, _MENDS_PER_MOVE, _LAWFUL_TRIES = 40, 8, 6
"""Moves to make a first layout lawful, and to make up for one move; tries at such a move."""
_WORK_PER_MEND = 2


class NoRoom(BadInput):
    """The mines do not fit: a kind has too few cells, or a law cannot be obeyed."""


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
    has_rule = setup.has_logic_rule
    limit = _MOST_WORK_WITH_A_RULE if has_rule else _MOST_WORK
    most_work = min(_WORK_PER_CELL * setup.grid.land.bit_count(), limit)
    fair = None
    while workshop.work < most_work and not workshop.needs_rule:
        fair = workshop.build(workshop.scattered(), most_work) or fair
        if fair and not has_rule:
            break
    if fair:
        return fair.layout
    raise BadInput(f"found no board with {stocks_in_words(setup)} that needs no guess; try fewer")


def stocks_in_words(setup: Setup) -> str:
    return listed([so_many(s.count, kind_name(s.kind)) for s in setup.stocks if s.count])


class Workshop:
    """Moves one mine at a time until a layout fits its order."""

    def __init__(self, order: Order, rng: Rng) -> None:
        setup, grid = order.setup, order.setup.grid
        start = grid.bit(order.start)
        if setup.laws:
            setup = replace(setup, clearing=grid.grow(start))
        self._order, self._rng = replace(order, setup=setup), rng
        barred = start | setup.safe
        self._rooms = [s.zone & ~barred & ~setup.touching(s, start) for s in setup.stocks]
        self._mender = Mender(setup, self._rooms, rng) if setup.laws else None
        self._has_rule = setup.has_logic_rule
        self.needs_rule = False
        """Whether the proof last built cannot do without the rule."""
        self._too_wide = 0
        self._most_opened = 0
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
        return Layout(setup, self._lawful(placed), like.salt if like else rng.word())

    def build(self, layout: Layout, most_work: int) -> Proof | None:
        """The finished proof with the most insights, up to those ordered; None if there is none.

        A proof that needs the board's rule comes before any that does not.
        """
        proof, best, refusals = None, None, 0
        self.needs_rule = False
        record, patience = 0, _PATIENCE
        while self.work < most_work and patience:
            patience -= 1
            self.work += _WORK_PER_MOVE + layout.grid.land.bit_count() // _CELLS_PER_WORK
            if mended := self._mended(layout):
                layout = mended
                continue
            trial = self._tried(layout, proof, most_work)
            if trial.board.cleared and self._is_better(trial, best):
                best = trial
                if best.insights >= self._order.insights and self.needs_rule == self._has_rule:
                    break
            if (progress := self._progress(trial)) > record:
                record, patience = progress, _PATIENCE
            if proof is None or self._is_worth_keeping(trial, proof, refusals):
                proof, refusals = trial, 0
            else:
                refusals += 1
            if self._is_hopeless(trial):
                self.work = max(self.work, most_work)
            layout = self._next(proof)
        return best

    def proof_of(self, layout: Layout) -> Proof:
        """That of a layout which fits the order already."""
        return self._tried(layout, None, _MOST_WORK)

    def varied(self, proof: Proof, sources: Mask, destinations: Mask) -> Proof | None:
        """A finished proof with one mine moved; None if that fits the order less well."""
        self.work += _WORK_PER_MOVE
        self._too_wide = 0  # Here the opening is never let grow.
        layout = self._moved(proof.layout, sources, destinations)
        if layout == proof.layout or self._mended(layout):
            return None
        trial = self._tried(layout, proof, self.work + _MOST_WORK // 100)
        is_as_rich = trial.insights >= min(proof.insights, self._order.insights)
        return trial if trial.board.cleared and is_as_rich else None

    def can_do_without_rule(self, layout: Layout) -> bool:
        return self._has_rule and not self._needs_its_rule(layout)

    def _is_hopeless(self, trial: Proof) -> bool:
        self._most_opened = max(self._most_opened, trial.board.opened.bit_count())
        is_behind = 100 * self._most_opened < _TRIAL_PERCENT * trial.layout.safe.bit_count()
        return is_behind and self.work > _TRIAL_WORK

    def _needs_its_rule(self, layout: Layout) -> bool:
        is_needed, work = necessity(self._first_board(layout))
        self.work += work
        return is_needed

    def _lawful(self, placed: list[Mask]) -> tuple[Mask, ...]:
        setup = self._order.setup
        if self._mender is None:
            return tuple(placed)
        words = ", and ".join(law.words for law in setup.laws)
        for law in setup.laws:
            if objection := law.objection(setup.grid, setup.mines):
                raise NoRoom(f"if {law.words}, {objection}")
        most_moves = _MENDS_PER_CELL * setup.grid.land.bit_count()
        if lawful := self._mender.mended(placed, self._order.shown, most_moves):
            return lawful
        advice = "more" if any(law.forbids_gaps for law in setup.laws) else "fewer"
        raise NoRoom(f"found no way to lay {stocks_in_words(setup)} so that {words}; try {advice}")

    def _is_better(self, trial: Proof, best: Proof | None) -> bool:
        """Of finished proofs. Notes whether the better one needs the rule."""
        is_richer = best is None or trial.insights > best.insights
        if not self._has_rule or (self.needs_rule and not is_richer):
            return is_richer
        if self._needs_its_rule(trial.layout):
            self.needs_rule = True
            return True
        return is_richer and not self.needs_rule

    def _first_board(self, layout: Layout) -> Board:
        order = self._order
        return replace(Board.landed(layout, order.start), shown=order.shown & layout.mines)

    def _tried(self, layout: Layout, last: Proof | None, most_work: int) -> Proof:
        board = self._first_board(layout)
        trial = last.for_layout(board) if last else Proof(board, self._order.tier)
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

    def _next(self, proof: Proof) -> Layout:
        if not proof.board.cleared:
            return self._unstuck(proof)
        if self._has_rule and not self.needs_rule:
            telling, pair = telltales(proof.layout, self._rng)
            if telling:
                return self._moved(proof.layout, ~within(proof.layout.grid, pair, 2), telling)
        return self._sharpened(proof)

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
        if self._mender:
            return self._moved_lawfully(layout, movable & sources or movable, destinations)
        source = pick(movable & sources or movable, self._rng)
        placed = list(layout.placed)
        place = next(place for place, mines in enumerate(placed) if mines & source)
        if free := self._rooms[place] & layout.safe:
            placed[place] ^= source | pick(free & destinations or free, self._rng)
        return Layout(layout.setup, tuple(placed), layout.salt)

    def _moved_lawfully(self, layout: Layout, sources: Mask, destinations: Mask) -> Layout:
        """The same, with whatever other moves the laws then call for."""
        mender, rng, shown = self._mender, self._rng, self._order.shown
        assert mender
        for _ in range(_LAWFUL_TRIES):
            source, placed, before = pick(sources, rng), list(layout.placed), mender.moves
            place = next(place for place, mines in enumerate(placed) if mines & source)
            if not (free := self._rooms[place] & layout.safe):
                continue
            allowed = free & ~mender.barred(layout.mines ^ source)
            wanted = mender.toward(destinations, layout.mines ^ source)
            target = pick(allowed & wanted or allowed or free & destinations or free, rng)
            placed[place] ^= source | target
            lawful = mender.mended(placed, shown | source | target, _MENDS_PER_MOVE)
            self.work += _WORK_PER_MEND * (1 + mender.moves - before)
            if lawful:
                return Layout(layout.setup, lawful, layout.salt)
            destinations = layout.grid.grow(destinations & layout.grid.land)
        return layout
