"""One harmful foe as a captain sees it: what sinking it brings, and which new mines might."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache, reduce
from itertools import accumulate
from operator import or_
from typing import NamedTuple

from roguesweeper.engine.grid import Area, Cell, Grid, Mask, indices
from roguesweeper.foes.fleet import Foe
from roguesweeper.simulation.captains.island_knowledge import IslandKnowledge
from roguesweeper.simulation.captains.move_value import MoveValue
from roguesweeper.simulation.captains.timeline import Timeline

_MOVES_A_RING = 2
"""What it takes to prove one's way a cell further into unproved ground."""
_NEW_CHAIN, _MORE_LINKS = 2.4, 0.8
"""The usual length of a chain that is still to be found, and what a new mine brings with it."""
_FOUND = 0.3
"""The chance that a mine which could be proved in time will be."""
_SHARE_OF_HOPE = 0.5
"""How much of the hope of sinking a foe is taken to hang on other cells than the one in hand."""
MOVES_A_PIP = 2.5
_SPARE_MINES, _MOVES_A_MISSING_MINE = 1.5, 4
"""In a battle, the mines to keep beyond a foe's pips, and the storm that each one short risks."""


class Outlook(NamedTuple):
    """The moves to come."""

    moves: int
    """How many are looked at."""
    scoring: int
    """How many of them come before the storm."""
    tide_rate: float
    storm_rate: float
    """With `tide_rate`, what one of them is worth if it is spent on something else."""
    pip_rate: float
    """Where the goal is to sink every foe, what each pip that is left will cost."""

    def move_rate(self, move: int) -> float:
        return self.tide_rate if move < self.scoring else self.storm_rate


class Quarry:
    def __init__(
        self,
        known: IslandKnowledge,
        moves: MoveValue,
        outlook: Outlook,
        states: dict[int, Foe],
        tolls: list[float],
    ) -> None:
        """`states` has the foe at each move, and `tolls` what it takes after each."""
        self._known, self._moves, self._outlook, self._states = known, moves, outlook, states
        first = next(iter(states.values()))
        self.number, self.pips = first.number, first.pips
        self.stakes = list(accumulate(reversed(tolls)))[::-1]
        """What sinking it at each move would save."""
        self._prizes: dict[tuple[int, float], float] = {}

    def prize(self, move: int, length: float) -> float:
        """For sinking it at that move, with a chain of that length."""
        if (key := (move, length)) not in self._prizes:
            scores = move < self._outlook.scoring
            pay = self._moves.sinking(length, self._states[move].worth) if scores else 0
            self._prizes[key] = pay + self.stakes[move]
        return self._prizes[key]

    def hope(self, pips: int) -> float:
        """The worth of leaving it so many pips for mines that are not yet proved."""
        if not pips:
            return 0
        worth, chance = self._prospect
        return worth * chance ** (pips - 1) - pips * self._outlook.pip_rate

    def dearth(self, spent: Mask, pips: int) -> float:
        """The cost of leaving too few mines along its path, where it has to be sunk."""
        if not (pips and self._outlook.pip_rate):
            return 0
        known, zone = self._known, self._whole_zone
        mines = (zone & known.mines & ~spent).bit_count()
        expected = sum([known.risks[index] for index in indices(zone & known.unproved)])
        short = max(0, pips + _SPARE_MINES - mines - expected)
        return short * _MOVES_A_MISSING_MINE * self._outlook.storm_rate

    def heat(self, chains: list[Mask], pips: int, planned: float) -> Iterator[tuple[int, float]]:
        """What a mine at each unproved cell would add, when the plan leaves it so many pips.

        `planned` is the prize of the plan's last shot at it.
        """
        grid, seen = self._known.grid, 0
        besides = [(chain, grid.grow(chain)) for chain in chains]
        for move, zone, ready in self._stations:
            for chain, beside in besides:
                zone |= beside & ready if chain & zone else 0
            cells, seen = zone & ready & ~seen, seen | zone & ready
            for index in indices(cells):
                linked = sum([it.bit_count() for it, beside in besides if beside >> index & 1])
                length = 1 + linked + _MORE_LINKS
                if length < self._states[move].kind.least_chain:
                    continue
                prize = self.prize(move, length)
                if pips > 1:
                    yield index, prize / (pips + 1) + self._outlook.pip_rate
                elif pips:
                    yield index, max(0, prize - _SHARE_OF_HOPE * self.hope(1))
                elif prize > planned:
                    yield index, prize - planned

    @cached_property
    def _whole_zone(self) -> Mask:
        """The cells whose mines would cover it anywhere on its path, on this lap or the next."""
        foe, area = next(iter(self._states.values())), self._known.board.setup.stocks[0].kind.area
        zones = (_zone(self._known.grid, cell, foe.kind.body, area) for cell in foe.path[:-1])
        return reduce(or_, zones, 0)

    @cached_property
    def _stations(self) -> list[tuple[int, Mask, Mask]]:
        """The last move of each of its stands, the cells whose mines would cover it there, and
        the unproved cells that could be proved by then."""
        known, states, grid = self._known, self._states, self._known.grid
        area, rings = known.board.setup.stocks[0].kind.area, known.rings
        return [
            (
                move,
                _zone(grid, foe.cell, foe.kind.body, area),
                rings[min((move - 1) // _MOVES_A_RING, len(rings) - 1)],
            )
            for move, foe in states.items()
            if move and foe.is_on_board
            if move + 1 not in states or states[move + 1].step != foe.step
        ]

    @cached_property
    def _prospect(self) -> tuple[float, float]:
        """What new mines should bring if one hit sinks it, and the chance that they hit at all."""
        risks, worth, missed, seen = self._known.risks, 0.0, 1.0, 0
        for move, zone, ready in self._stations:
            cells, seen = zone & ready & ~seen, seen | zone & ready
            if cells:
                chance = min(0.8, _FOUND * sum([risks[index] for index in indices(cells)]))
                gain = self.prize(move, _NEW_CHAIN) - self._outlook.move_rate(move)
                worth += missed * chance * max(0, gain)
                missed *= 1 - chance
        return worth, 1 - missed


def quarries(
    known: IslandKnowledge, moves: MoveValue, timeline: Timeline, outlook: Outlook
) -> list[Quarry]:
    """The harmful foes, with those that are still to come or to be sent."""
    states: defaultdict[int, dict[int, Foe]] = defaultdict(dict)
    for move, fleet in enumerate(timeline.fleets[: outlook.moves]):
        for foe in fleet.harmful:
            states[foe.number][move] = foe
    tolls = {number: [0.0] * outlook.moves for number in states}
    for move, foe_turns in enumerate(timeline.foe_turns[: outlook.moves]):
        for foe_turn in foe_turns:
            if foe_turn.before.number in tolls and any(gain := moves.of_foe_turn(foe_turn)):
                tolls[foe_turn.before.number][move] = -moves.worth(gain, outlook.tide_rate)
    return [Quarry(known, moves, outlook, it, tolls[number]) for number, it in states.items()]


@lru_cache(maxsize=1024)
def _zone(grid: Grid, cell: Cell, body: Area, area: Area) -> Mask:
    """Where a mine with that area would cover a foe that stands there, even off the board."""
    mines = (
        (cell[0] + down - rows, cell[1] + right - columns)
        for down, right in body
        for rows, columns in ((0, 0), *area)
    )
    return grid.mask(mine for mine in mines if mine in grid)
