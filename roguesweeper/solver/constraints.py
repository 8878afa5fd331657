"""All that a view says, in one form.

Clues, tallies and mine counts are sums over cells, each adding by what it holds. A reading or a
law has no terms, and brings the function that answers for it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache, partial
from typing import NamedTuple

from roguesweeper.engine.clues import BLANK, Clue, Display
from roguesweeper.engine.connection import Connected
from roguesweeper.engine.grid import AROUND, REACH, Cell, Mask
from roguesweeper.engine.kinds import MineKind
from roguesweeper.engine.laws import Clause, Enforcer, Law
from roguesweeper.engine.readings import Reading, Way
from roguesweeper.engine.setup import Setup
from roguesweeper.engine.view import Tally
from roguesweeper.solver.equations import Terms
from roguesweeper.solver.knowledge import stock_state


class Source(Enum):
    CLUE = auto()
    TALLY = auto()
    COUNT = auto()
    LAW = auto()


@dataclass(eq=False, slots=True)
class Constraint:
    source: Source
    clue: Clue
    """The sums that are allowed."""
    classes: tuple[tuple[Terms, Mask], ...]
    """The cells that bear on the sum, sorted by how they do."""
    scope: Mask
    must_touch: bool = False
    """Whether it is news that the clue is not blank, as it is when it allows a sum of 0."""
    cell: Cell = (0, 0)
    """Where a clue stands."""
    kind: MineKind | None = None
    """What a count counts; None for mines of every kind."""
    region: str = ""
    """The letter of the region that a tally counts, if it has one."""
    reading: Reading | None = None
    ways: Callable[[Way], list[Way]] | None = None
    """The ways in which a reading can be met, given what is known."""
    law: Law | None = None
    enforce: Enforcer | None = None
    clause: Clause | None = None
    """The one clause of the law that is meant; None for all that reach into a clue, or if it
    has no clauses."""


class _Stencils(NamedTuple):
    must_touch: bool
    classes: list[tuple[Terms, Terms, Mask]]
    """The cells round a clue at (REACH, REACH), by their terms and their terms when boosted."""


class Constraints:
    """Makes the constraints of one setup, each only once."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self._kinds = tuple(stock.kind for stock in setup.stocks)
        self._any_mine = Terms((0,) + (1,) * len(self._kinds))
        self._far_offsets = tuple({at for kind in self._kinds for at in kind.reach} - {*AROUND})
        self._stencils: dict[Clue, _Stencils] = {}
        self._made: dict[tuple[int, Clue], Constraint] = {}
        self._said: dict[tuple[int, Clue], list[Constraint]] = {}
        self._beside: dict[Mask, list[Constraint]] = {}
        self.enforcers = [(law, law.enforcer(setup.grid, setup.clearing)) for law in setup.laws]
        self.total = self._region(Source.COUNT, self._any_mine, setup.grid.land, setup.mines)
        self.counts = [self.total]
        if len(self._kinds) > 1:
            self.counts += [self._count(place) for place in range(len(self._kinds))]

    def clue(self, index: int, clue: Clue) -> Constraint:
        if (made := self._made.get((index, clue))) is None:
            made = self._made[index, clue] = self._clue(index, clue)
        return made

    def said_by(self, index: int, clue: Clue) -> list[Constraint]:
        """A sum; or a reading, and apart from it that it is not blank if that depends on kinds."""
        if (made := self._said.get((index, clue))) is None:
            made = self._said[index, clue] = self._said_by(index, clue)
        return made

    def laws_beside(self, clue: Constraint) -> list[Constraint]:
        """Each law, as far as it can be compared with the clue."""
        if (made := self._beside.get(clue.scope)) is None:
            made = self._beside[clue.scope] = []
            for law, enforce in self.enforcers:
                scope = law.scope(self.setup.grid, self.setup.clearing, clue.scope)
                made.append(Constraint(Source.LAW, BLANK, (), scope, law=law, enforce=enforce))
        return made

    def clauses(self, law: Law, near: Mask) -> list[Constraint]:
        """The parts of the law that may settle the cell `near`, each small enough to be told."""
        grid = self.setup.grid
        if isinstance(law, Connected):
            enforce = law.enforcer_at(grid, near)
            return [Constraint(Source.LAW, BLANK, (), grid.land, law=law, enforce=enforce)]
        clauses = law.clauses(grid, self.setup.clearing, near)
        return [
            Constraint(
                Source.LAW, BLANK, (), it.cells | it.centre, law=law, enforce=it.enforce, clause=it
            )
            for it in clauses
        ]

    def in_reach_of(self, cells: Mask) -> Mask:
        """The clues that a mine on one of the cells could touch."""
        grid = self.setup.grid
        return grid.grow(cells) | grid.spread(cells, self._far_offsets)

    def tally(self, tally: Tally, region: str = "") -> Constraint:
        made = self._region(Source.TALLY, self._any_mine, tally.cells, tally.mines)
        made.region = region
        return made

    def _count(self, place: int) -> Constraint:
        stock = self.setup.stocks[place]
        terms = Terms((0, *(int(other == place) for other in range(len(self._kinds)))))
        count = self._region(Source.COUNT, terms, self.setup.grid.land, stock.count)
        count.kind = stock.kind
        return count

    def _region(self, source: Source, terms: Terms, cells: Mask, mines: int) -> Constraint:
        return Constraint(source, Clue.exact(mines), ((terms, cells),), cells)

    def _said_by(self, index: int, clue: Clue) -> list[Constraint]:
        grid, cell = self.setup.grid, self.setup.grid.cell(index)
        if clue.display is not Display.READING or not (reading := self.setup.reading_at(cell)):
            return [self.clue(index, clue)]
        beside = self.setup.sure_to_touch(cell)
        ways = partial(reading.ways, grid, index, clue.value, beside=beside)
        scope = reading.scope(grid, index) | beside
        read = Constraint(Source.CLUE, clue, (), scope, cell=cell, reading=reading, ways=ways)
        return [read] if beside else [read, self.clue(index, clue)]

    def _clue(self, index: int, clue: Clue) -> Constraint:
        setup, grid = self.setup, self.setup.grid
        centre = REACH * grid.stride + REACH
        classes, scope = [], 0
        if clue not in self._stencils:
            self._stencils[clue] = _stencils(self._kinds, clue, grid.stride, setup.boost)
        must_touch, stencils = self._stencils[clue]
        for terms, boosted_terms, stencil in stencils:
            cells = stencil << index >> centre & grid.land
            scope |= cells
            if boosted := cells & setup.boosted:
                classes.append((boosted_terms, boosted))
            classes.append((terms, cells ^ boosted))
        return Constraint(Source.CLUE, clue, tuple(classes), scope, must_touch, grid.cell(index))


def constraints_of(setup: Setup) -> Constraints:
    """Boards that differ only in what is given away, as an island's drafts do, share them."""
    return _shared(replace(setup, safe=0, tallied=()))


_shared = lru_cache(8)(Constraints)


@lru_cache(1024)
def _stencils(kinds: tuple[MineKind, ...], clue: Clue, stride: int, boost: int) -> _Stencils:
    stencils: defaultdict[Terms, Mask] = defaultdict(int)
    for offset in sorted({offset for kind in kinds for offset in kind.reach}):
        touching = [offset in kind.reach for kind in kinds]
        if clue == BLANK:
            terms = Terms((0, *map(int, touching)))
        else:
            adds = (0, *(kind.weight * kind.area.count(offset) for kind in kinds))
            if clue.display is Display.READING:
                adds = (0,) * len(adds)
            touches = sum(stock_state(place) for place, near in enumerate(touching) if near)
            terms = Terms(adds, touches if clue.allows(0) else 0)
        stencils[terms] |= 1 << (REACH - offset[0]) * stride + REACH - offset[1]
    factor = 1 if clue == BLANK else boost
    classes = [
        (terms, Terms(tuple(add * factor for add in terms.adds), terms.touches), cells)
        for terms, cells in stencils.items()
    ]
    return _Stencils(clue != BLANK and clue.allows(0), classes)
