"""How good a foe's path would be to play against, judged by the mines that the scout proves."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from roguesweeper.campaign.dealing.fight import Course
from roguesweeper.campaign.dealing.plan import USUAL_BOUNTY
from roguesweeper.engine.grid import Cell, Grid, Mask
from roguesweeper.foes.fleet import Foe
from roguesweeper.foes.kinds import FoeAim
from roguesweeper.foes.paths import distance

_NEAR_THE_LANDING = 3
_WORTH_HOLDING = 0.8
"""A later shot that pays this share of the first makes "fire now, or hold?" a question."""


class Chance(NamedTuple):
    """A spell in which a foe stands within the blast of proved mines."""

    moves: range
    cell: Cell
    steps_left: int
    mines: Mask
    chain: Mask
    """Those mines, and all that are proved and joined to them."""

    @property
    def bounty(self) -> int:
        return self.steps_left * self.chain.bit_count()

    def meets(self, other: Chance) -> bool:
        """Whether one chain could take both."""
        is_at_once = self.moves.start < other.moves.stop and other.moves.start < self.moves.stop
        return is_at_once and bool(self.chain & other.chain)


class Openings:
    """The chances that one course offers."""

    def __init__(self, course: Course, grid: Grid, dig_share: float) -> None:
        """`dig_share` is how many of the moves are digs, and not shots."""
        self._grid, self._dig_share = grid, dig_share
        self._proved = [grid.mask(arsenal.charges) for arsenal in course.arsenals]
        self._reaching: defaultdict[Cell, Mask] = defaultdict(int)
        for mine, charge in course.arsenals[-1].charges.items():
            for cell in charge.sure.cells:
                self._reaching[cell] |= grid.bit(mine)

    @property
    def first_mines(self) -> Mask:
        """Those that the landing's clues prove."""
        return self._proved[0]

    def chances(self, foe: Foe) -> Iterator[Chance]:
        for moves, step in foe.spells():
            digs = min(int(moves[-1] * self._dig_share), len(self._proved) - 1)
            proved, mines = self._proved[digs], 0
            for cell in foe.kind.cells_at(foe.path[step]):
                mines |= self._reaching.get(cell, 0) & proved
            chain = self._grid.flood(mines, proved)
            if chain.bit_count() >= foe.kind.least_chain:
                yield Chance(moves, foe.path[step], len(foe.path) - 1 - step, mines, chain)


class Judge:
    """Compares paths for the next foe of an island. The weights only rank one against another."""

    def __init__(
        self, openings: Sequence[Openings], grid: Grid, landing: Cell, others: Sequence[Foe]
    ) -> None:
        self._openings, self._grid, self._landing, self._others = openings, grid, landing, others
        harmful = [foe for foe in others if not foe.kind.is_friend]
        self._taken = [chance for foe in harmful for chance in openings[0].chances(foe)]

    def merit(self, foe: Foe, *, is_choosy: bool) -> float | None:
        """None if no proved mine would reach it.

        If it `is_choosy`, also if the landing's mines would, or a friend is in nobody's way.
        """
        chances = list(self._openings[0].chances(foe))
        if foe.kind.is_friend:
            bother = self._as_an_obstacle(chances)
            return bother - self._clutter(foe) if bother or not is_choosy else None
        if not chances or (is_choosy and self._is_a_gift(foe, chances)):
            return None
        supply = sum(self._supply(foe, it) for it in self._openings)
        is_shared = any(chance.meets(other) for chance in chances for other in self._taken)
        interest = self._as_a_question(chances) + 2 * is_shared
        return supply + interest - self._cheapness(chances[0]) - self._clutter(foe)

    def _supply(self, foe: Foe, openings: Openings) -> float:
        """Enough mines to sink it, and some to spare for a player who digs elsewhere."""
        mines = 0
        for chance in openings.chances(foe):
            mines |= chance.mines
        needed = foe.pips + len(foe.kind.splits_into) + foe.kind.convoy // 2
        spare = mines.bit_count() - needed
        return min(spare, 2) * (3 if spare < 0 else 1)

    def _as_a_question(self, chances: Sequence[Chance]) -> float:
        """Two places to fire from, the later of them tempting, and a bounty near the usual."""
        first, best = chances[0], max(chance.bounty for chance in chances)
        later = [it for it in chances if it.mines & ~first.mines and it.cell != first.cell]
        is_tempting = any(it.bounty >= _WORTH_HOLDING * first.bounty for it in later)
        oddness = max(best / USUAL_BOUNTY, USUAL_BOUNTY / best) - 1
        return 3 * bool(later) + 2 * is_tempting - min(3, oddness)

    def _is_a_gift(self, foe: Foe, chances: Sequence[Chance]) -> bool:
        """One that makes for the boat must pass the landing's mines, but only at the very end."""
        last_ditch = _NEAR_THE_LANDING if foe.kind.aim is FoeAim.BOAT else 0
        first_mines = self._openings[0].first_mines
        return any(it.mines & first_mines and it.steps_left > last_ditch for it in chances)

    def _cheapness(self, first: Chance) -> float:
        (row, column), (down, right) = first.cell, self._landing
        is_at_hand = max(abs(row - down), abs(column - right)) <= _NEAR_THE_LANDING
        return 2 * is_at_hand + 3 * bool(first.mines & self._openings[0].first_mines)

    def _as_an_obstacle(self, chances: Sequence[Chance]) -> float:
        """A friend is in the way if it spoils some shots at the others, the best above all."""
        spoiled = [it for it in self._taken if any(chance.meets(it) for chance in chances)]
        best = max((it.bounty for it in self._taken), default=0)
        return 3 * min(2, len(spoiled)) + 2 * any(it.bounty == best for it in spoiled)

    def _clutter(self, foe: Foe) -> float:
        """Paths may cross, but not run together; and no two foes should arrive at once."""
        path, arrival = set(foe.path), foe.moves_left
        shared = sum(len(path.intersection(it)) for it in {it.path for it in self._others})
        adrift = 0 if foe.kind.keeps_to_water else sum(cell not in self._grid for cell in path)
        crowding = sum(
            (abs(it.moves_left - arrival) < 2) + (distance(it.path[0], foe.path[0]) < 2)
            for it in self._others
        )
        return 3 * max(0, shared - 1) + max(0, adrift - 2) + crowding
