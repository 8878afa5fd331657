"""Fire now, or hold? The best schedule of shots that the proved mines allow, some moves ahead.

Foes are foreseen exactly. Mines that are not yet proved count in two ways: a chain that is held
should grow, and a foe that is let pass may yet be sunk by others.
"""

from __future__ import annotations

from collections import defaultdict
from functools import cache, cached_property
from typing import NamedTuple

from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.stats import value
from roguesweeper.engine.firing import Blast, ChainRules, blast_of, chain_through, widened
from roguesweeper.engine.grid import Cell, Mask, indices
from roguesweeper.foes.fleet import Foe
from roguesweeper.foes.shots import Arsenal, Charge
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.simulation.captains import rehearsal
from roguesweeper.simulation.captains.island_knowledge import IslandKnowledge
from roguesweeper.simulation.captains.move_value import MoveValue
from roguesweeper.simulation.captains.quarry import Outlook, quarries
from roguesweeper.simulation.captains.timeline import Timeline

_GROWTH, _STILL_HIDDEN = 0.8, 0.72
"""The share of the mines beside a chain that digging will prove, and the share of those that
each dig leaves unproved."""
_ONWARD = 0.4
"""The further mines that one more link usually brings."""
_TIMES_A_CHAIN, _MOST_SHOTS = 3, 14

Pips = tuple[int, ...]
"""Those of each quarry."""


class Shot(NamedTuple):
    move: int
    """How many moves come before it."""
    chain: Mask
    length: float
    """With what it should have gained by then."""
    hits: tuple[tuple[int, int], ...]
    """Each quarry that it strikes, by its place, and with what force."""


class Plan(NamedTuple):
    worth: float
    shots: tuple[Shot, ...]
    pips: Pips
    """Those that it leaves."""


class Firing(NamedTuple):
    """A chain that could be fired now."""

    chain: Mask
    worth: float
    """Over the best plan that holds fire, and after the price of its move."""
    hits_a_foe: bool


class Gunnery:
    """Judges for one move."""

    def __init__(
        self,
        known: IslandKnowledge,
        moves: MoveValue,
        timeline: Timeline,
        outlook: Outlook,
        rules: ChainRules,
    ) -> None:
        self._known, self._moves, self._outlook = known, moves, outlook
        self._rules = rules
        self._grid, self._fleets = known.grid, timeline.fleets[: outlook.moves]
        self.quarries = quarries(known, moves, timeline, outlook)
        self._places = {quarry.number: place for place, quarry in enumerate(self.quarries)}
        self._pips = tuple(quarry.pips for quarry in self.quarries)
        self._plans: dict[tuple[Mask, Pips], Plan] = {}
        self._growth: dict[Mask, float] = {}
        self.chains = self._chains(known.mines)

    @cached_property
    def held(self) -> Plan:
        """The best plan in which the next move is no fire."""
        return self._plan(self._known.mines, self._pips)

    @property
    def worth(self) -> float:
        """Of all that the foes will bring and cost, under that plan."""
        return self.held.worth - sum(quarry.stakes[0] for quarry in self.quarries)

    def firings_at_foes(self) -> list[Firing]:
        """For the mines that would hit: their whole chains, and the least of those that serves."""
        aimed = self._grid.mask(blast.mine for _, blast in self._contacts[0]) & ~self._risky[0]
        chains = [it for it in self._chains(self._known.mines & ~self._risky[0]) if it & aimed]
        chains += [*self._chains(aimed), *[1 << index for index in indices(aimed)][:2]]
        firings = map(self.firing, dict.fromkeys(map(self.least_chain, chains)))
        return [it for it in firings if it and it.hits_a_foe]

    def least_chain(self, mines: Mask) -> Mask:
        """With what it cannot leave out: live mines in sight, and craters if it starts at one."""
        craters = self._rules.loaded if mines & self._rules.loaded else 0
        return self._chain_among(mines, mines | craters | self._known.board.live)

    def first_of(self, mines: Mask) -> Mask:
        """The one to fire. Only a chain that starts at a crater sets off craters."""
        mines = mines & self._rules.loaded or mines
        return mines & -mines

    def _chain_among(self, mines: Mask, links: Mask) -> Mask:
        return self._grid.mask(chain_through(self._grid, self.first_of(mines), links, self._rules))

    def firing(self, chain: Mask) -> Firing | None:
        """None if it might touch a friend."""
        if chain & self._risky[0]:
            return None
        shot = Shot(0, chain, chain.bit_count(), self._hits(0, chain))
        worth, pips = self._fired(shot, self._pips)
        worth += self._plan(self._known.mines & ~chain, pips).worth - self.held.worth
        for quarry, left in zip(self.quarries, pips, strict=True):
            worth -= max(0, quarry.dearth(chain, left) - quarry.dearth(0, quarry.pips))
        return Firing(chain, worth, bool(shot.hits))

    def is_last_chance(self, chain: Mask) -> bool:
        """Whether holding it would leave the proved mines less harm to do to a foe that it hits."""
        later: defaultdict[int, dict[Mask, int]] = defaultdict(dict)
        for move in range(1, min(len(self._fleets), self._outlook.scoring or len(self._fleets))):
            for other in self.chains:
                for place, force in () if other & self._risky[move] else self._hits(move, other):
                    later[place][other] = max(force, later[place].get(other, 0))
        return any(
            sum(later[place].values())
            < min(
                self._pips[place],
                force + sum(n for it, n in later[place].items() if not it & chain),
            )
            for place, force in self._hits(0, chain)
        )

    @cached_property
    def heat(self) -> dict[int, float]:
        """What proving a mine would add to the plan, by the index of each unproved cell."""
        planned: dict[int, float] = {}
        for shot in self.held.shots:
            for place, _ in shot.hits:
                planned[place] = self.quarries[place].prize(shot.move, shot.chain.bit_count())
        heat: defaultdict[int, float] = defaultdict(float)
        for place, (quarry, pips) in enumerate(zip(self.quarries, self.held.pips, strict=True)):
            for index, worth in quarry.heat(self.chains, pips, planned.get(place, 0)):
                heat[index] += worth
        return heat

    def _chains(self, mines: Mask) -> list[Mask]:
        chains = []
        while mines:
            chains.append(self._chain_among(mines, mines))
            mines &= ~chains[-1]
        return chains

    def _plan(self, mines: Mask, pips: Pips) -> Plan:
        key = mines & self._in_reach, pips
        if key not in self._plans:
            self._plans[key] = self._best_plan(self._shots(key[0], pips), pips)
        return self._plans[key]

    def _shots(self, mines: Mask, pips: Pips) -> list[Shot]:
        """The most promising of the later shots, in the order of time."""
        alike: defaultdict[object, list[tuple[float, Shot]]] = defaultdict(list)
        for chain in self._chains(mines):
            for move, aimed in enumerate(self._aimed):
                if move and chain & aimed and not chain & self._risky[move]:
                    hits = tuple(it for it in self._hits(move, chain) if pips[it[0]] > 0)
                    if hits:
                        shot = Shot(move, chain, self._grown(chain, move), hits)
                        promise = sum(self.quarries[it].prize(move, shot.length) for it, _ in hits)
                        alike[chain, hits].append((promise, shot))
        ranked = [
            (rank, -promise, shot)
            for shots in alike.values()
            for rank, (promise, shot) in enumerate(sorted(shots, reverse=True)[:_TIMES_A_CHAIN])
        ]
        return sorted(shot for *_, shot in sorted(ranked)[:_MOST_SHOTS])

    def _best_plan(self, shots: list[Shot], pips: Pips) -> Plan:
        @cache
        def best(first_move: int, spent: Mask, pips: Pips) -> Plan:
            hopes = (it.hope(left) for it, left in zip(self.quarries, pips, strict=True))
            found = Plan(sum(hopes), (), pips)
            for shot in shots:
                if shot.move >= first_move and not shot.chain & spent:
                    worth, left = self._fired(shot, pips)
                    if left != pips:
                        rest = best(shot.move + 1, spent | shot.chain, left)
                        if worth + rest.worth > found.worth:
                            found = Plan(worth + rest.worth, (shot, *rest.shots), rest.pips)
            return found

        return best(1, 0, pips)

    def _fired(self, shot: Shot, pips: Pips) -> tuple[float, Pips]:
        outlook, left, sunk = self._outlook, list(pips), 0
        worth = -outlook.move_rate(shot.move) * self._moves.fire_tide
        for place, force in shot.hits:
            if 0 < left[place] <= force:
                worth += self.quarries[place].prize(shot.move, shot.length)
                sunk += 1
            left[place] = max(0, left[place] - force)
        if shot.move < outlook.scoring:
            worth += self._moves.chain(shot.length) + (sunk > 1 and (sunk - 1) * self._moves.volley)
        return worth, tuple(left)

    def _hits(self, move: int, chain: Mask) -> tuple[tuple[int, int], ...]:
        forces: dict[int, int] = {}
        length, bit = chain.bit_count(), self._grid.bit
        for foe, blast in self._contacts[move]:
            if chain & bit(blast.mine) and blast.force and foe.is_harmed_by(blast, length):
                place = self._places[foe.number]
                forces[place] = forces.get(place, 0) + blast.force
        return tuple(forces.items())

    def _grown(self, chain: Mask, move: int) -> float:
        if chain not in self._growth:
            grid, known, more = self._grid, self._known, 0.0
            others = [(grid.grow(it), it.bit_count()) for it in self.chains if not it & chain]
            for index in indices(grid.grow(chain) & known.unproved):
                joined = sum([size for beside, size in others if beside >> index & 1])
                more += known.risks[index] * (1 + _ONWARD + joined)
            self._growth[chain] = more * _GROWTH
        return chain.bit_count() + self._growth[chain] * (1 - _STILL_HIDDEN**move)

    @cached_property
    def _charges(self) -> dict[Cell, Charge]:
        """The blast of each mine that can be fired, under the powers in play."""
        view, board = self._known.view, self._known.board
        charges = dict(Arsenal.of(self._known.prover).charges)
        for cell in self._grid.cells(self._rules.loaded):
            if kind := board.kind_at(cell):
                blast = blast_of(board.setup, kind, cell)
                charges[cell] = Charge(blast, blast.cells)
        if not rehearsal.modified_stats(view) & {Stat.BLAST_FORCE, Stat.BLAST_REACH}:
            return charges
        for cell, (sure, reach) in charges.items():
            moment = Moment(cell, view.content.voyage.plain_mine, chain=1, before=view)
            force = value(view, Stat.BLAST_FORCE, sure.force, moment)
            wider = value(view, Stat.BLAST_REACH, moment=moment)
            most = widened(sure._replace(cells=reach), wider).cells
            charges[cell] = Charge(widened(sure, wider)._replace(force=force), most)
        return charges

    @cached_property
    def _contacts(self) -> list[list[tuple[Foe, Blast]]]:
        """At each move, every harmful foe with each blast that would be sure to cover it."""
        covering: defaultdict[Cell, list[Blast]] = defaultdict(list)
        for blast in (it.sure for it in self._charges.values()) if self.quarries else ():
            for cell in blast.cells:
                covering[cell].append(blast)
        return [
            [
                (foe, blast)
                for foe in fleet.harmful
                for blast in dict.fromkeys([it for cell in foe.cells for it in covering[cell]])
            ]
            for fleet in self._fleets
        ]

    @cached_property
    def _aimed(self) -> list[Mask]:
        return [self._grid.mask(blast.mine for _, blast in it) for it in self._contacts]

    @cached_property
    def _in_reach(self) -> Mask:
        """The chains that will ever cover a foe."""
        return sum(chain for chain in self.chains if any(chain & it for it in self._aimed))

    @cached_property
    def _risky(self) -> list[Mask]:
        """At each move, the mines whose blasts might touch a friend."""
        risky = []
        for fleet in self._fleets:
            friends = [cell for foe in fleet.foes if foe.kind.is_friend for cell in foe.cells]
            charges = self._charges.items() if friends else ()
            risky.append(
                self._grid.mask(at for at, it in charges if not it.reach.isdisjoint(friends))
            )
        return risky
