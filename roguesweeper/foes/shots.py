"""The chains that proved mines offer against a fleet, for whoever sees only the view."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from operator import and_, or_
from typing import NamedTuple

from roguesweeper.engine.firing import Blast, blast_of, chain_through
from roguesweeper.engine.grid import Cell, Grid, Mask
from roguesweeper.foes.fleet import Blow, Fleet
from roguesweeper.solver.knowledge import SAFE, Knowledge, kinds_in
from roguesweeper.solver.prover import Prover


class Charge(NamedTuple):
    """A proved mine, whose kind may still be in doubt."""

    sure: Blast
    """What its blast does, whichever kind it is."""
    reach: frozenset[Cell]
    """All that its blast may cover."""


class Shot(NamedTuple):
    chain: tuple[Cell, ...]
    """Flag just these, and fire the first."""
    blows: tuple[Blow, ...]
    """What it is sure to do."""

    @property
    def sunk(self) -> list[Blow]:
        return [blow for blow in self.blows if blow.sinks]

    @property
    def haul(self) -> int:
        """What its sinkings add, before relics."""
        return len(self.chain) * sum(blow.foe.worth for blow in self.sunk)

    @property
    def harm(self) -> int:
        return sum(min(blow.force, blow.foe.pips) for blow in self.blows)


@dataclass(frozen=True)
class Arsenal:
    """The proved mines that have not gone off."""

    grid: Grid
    charges: dict[Cell, Charge]
    in_sight: Mask = 0
    """Those that are uncovered. No chain beside one can leave it out."""

    @classmethod
    def of(cls, prover: Prover, earlier: tuple[Arsenal, Knowledge] | None = None) -> Arsenal:
        """As far as it has gone. An `earlier` one, with what was known then, spares work."""
        view, charges = prover.view, {}
        for domain, cells in prover.knowledge.cells.items():
            for cell in () if domain & SAFE else view.grid.cells(cells & (view.hidden | view.live)):
                if earlier and view.grid.bit(cell) & earlier[1].cells.get(domain, 0):
                    charges[cell] = earlier[0].charges[cell]
                    continue
                blasts = [blast_of(view.setup, it, cell) for it in kinds_in(domain, view.setup)]
                covers = [blast.cells for blast in blasts]
                sure = Blast(cell, reduce(and_, covers), min(blast.force for blast in blasts))
                charges[cell] = Charge(sure, reduce(or_, covers))
        return cls(view.grid, charges, view.live)

    def without(self, fired: Mask) -> Arsenal:
        if not fired:
            return self
        left = {cell: it for cell, it in self.charges.items() if not self.grid.bit(cell) & fired}
        return Arsenal(self.grid, left, self.in_sight & ~fired)

    def shots(self, fleet: Fleet) -> Iterator[Shot]:
        """Each that harms a foe and can touch no friend.

        Its chain is of the mines that hit; of those and their neighbours; or of all that it can
        reach. Against a foe that only short chains harm, each mine is also offered alone.
        """
        grid, aimed, risky = self.grid, 0, 0
        for foe in fleet.on_board:
            cells = foe.cells
            for cell, (sure, reach) in self.charges.items():
                if reach.isdisjoint(cells):
                    continue
                if foe.kind.is_friend:
                    risky |= grid.bit(cell)
                elif foe.is_harmed_by(sure, foe.kind.least_chain):
                    aimed |= grid.bit(cell)
        if not (aimed := aimed & ~risky):
            return
        every, seen = grid.mask(self.charges) & ~risky, set[Mask]()
        alone = [0] if any(foe.kind.most_chain for foe in fleet.on_board) else []
        for links in dict.fromkeys((*alone, aimed, grid.grow(aimed) & every, every)):
            left = aimed
            while first := left & -left:
                chain = chain_through(grid, first, links | self.in_sight)
                cells_of_chain = grid.mask(chain)
                left &= ~cells_of_chain
                if cells_of_chain not in seen and not cells_of_chain & risky:
                    seen.add(cells_of_chain)
                    if blows := fleet.struck([self.charges[it].sure for it in chain])[1]:
                        yield Shot(tuple(chain), tuple(blows))

    def thriftiest_shot(self, fleet: Fleet) -> Shot | None:
        """The one that does most harm, with the fewest mines."""
        shots = self.shots(fleet)
        return max(shots, key=lambda it: (len(it.sunk), it.harm, -len(it.chain)), default=None)
