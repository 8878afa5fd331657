"""Which chain to fire: at a foe, for an insight, for its haul, or to cut a way."""

from collections.abc import Iterator, Sequence

from roguesweeper.campaign.planned_move import PlannedMove
from roguesweeper.engine.grid import Mask, indices
from roguesweeper.simulation.captains.dig_choice import Heading, Option
from roguesweeper.simulation.captains.gunnery import Firing, Gunnery
from roguesweeper.simulation.captains.island_knowledge import IslandKnowledge
from roguesweeper.simulation.captains.move_value import MoveValue
from roguesweeper.simulation.captains.styles import Timing

_KEEPS = 0.7
"""The chance that an insight will still be waiting when a planned chain sets off its mine."""
_TOO_SOON = 0.5
"""What a chain's own haul counts for while there is tide left in which it may grow."""


class FireChoice:
    """Judges for one move."""

    def __init__(
        self, known: IslandKnowledge, moves: MoveValue, gunnery: Gunnery, timing: Timing
    ) -> None:
        self._known, self._moves, self._gunnery, self._timing = known, moves, gunnery, timing

    def at_a_foe(self) -> PlannedMove | None:
        """The shot to make now, if holding fire is not the better course."""
        firings = list(filter(self._is_allowed, self._gunnery.firings_at_foes()))
        worths = {it.chain: it.worth + self._insights_in_passing(it.chain) for it in firings}
        chain = max(worths, key=worths.__getitem__, default=0)
        is_due = chain and (worths[chain] > 0 or self._timing is not Timing.BEST)
        return self._move(chain) if is_due else None

    def others(self, headings: Sequence[Heading], spare_moves: float) -> Iterator[Option]:
        """Fires that compete with digs. `spare_moves` are those that the goal will not need."""
        known, moves, gunnery = self._known, self._moves, self._gunnery
        rich = [it for it in gunnery.chains if moves.chain(it.bit_count()) > moves.usual_dig]
        is_late = spare_moves <= len(rich) or not known.safe
        chains = [*rich, *(gunnery.least_chain(it & -it) for it in rich[:1])]
        for lead in known.leads:
            mines = 0 if lead.cells & known.safe else lead.cells & known.mines
            chains += [gunnery.least_chain(1 << index) for index in indices(mines)][:2]
            chains += [it for it in gunnery.chains if it & mines]
        for way, _ in headings:
            chains += [it for it in gunnery.chains if it & way.cells]
            cut = way.outward.nearest(way.cells & known.mines)
            chains += [gunnery.least_chain(cut & -cut)] if cut else []
        if not known.safe:
            chains += [gunnery.least_chain(1 << index) for index in indices(known.mines)]
        planned = sum(shot.chain for shot in gunnery.held.shots)
        for firing in map(gunnery.firing, dict.fromkeys(chains)):
            if firing and (self._is_allowed(firing) or not known.safe):
                chain, insights = firing.chain, self._insights(firing.chain)
                worth = firing.worth + sum(insights) * (1 - _KEEPS * bool(chain & planned))
                if not (is_late or known.visit.storm):
                    worth -= _TOO_SOON * moves.chain(chain.bit_count())
                for way, step_rate in headings:
                    worth += step_rate * min(2, way.saving(chain)) if chain & way.cells else 0
                yield Option(worth, self._move(chain), bool(insights))

    def _is_allowed(self, firing: Firing) -> bool:
        waits = self._timing is Timing.LAST_CHANCE and firing.hits_a_foe
        return not waits or self._gunnery.is_last_chance(firing.chain)

    def _insights(self, chain: Mask) -> list[float]:
        """The worth of each that the chain would be paid for."""
        known, moves, worths = self._known, self._moves, []
        for insight, cells in () if known.visit.storm else known.leads:
            if cells & chain:
                cell = known.grid.cells(cells & chain)[0]
                worths.append(moves.worth(moves.dig(cell, insight).plus(moves.dig(cell, None), -1)))
        return worths

    def _insights_in_passing(self, chain: Mask) -> float:
        """They could be had later too, so what the chain saves is a move for each."""
        return sum(min(it, self._moves.usual_dig) for it in self._insights(chain)) / 2

    def _move(self, chain: Mask) -> PlannedMove:
        return PlannedMove(self._known.grid.cells(self._gunnery.first_of(chain))[0], chain)
