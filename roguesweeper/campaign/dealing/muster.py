"""Gives a dealt board its foes, on paths and at delays that fit the scout's play."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from roguesweeper.campaign.dealing.drawn import on_drawn_paths
from roguesweeper.campaign.dealing.par import Task
from roguesweeper.campaign.dealing.plan import Deal, IslandPlan, Move
from roguesweeper.campaign.dealing.scout import Leg, fought, scouted
from roguesweeper.engine.grid import Cell, Grid, Mask
from roguesweeper.engine.random import Rng
from roguesweeper.foes.fleet import Fleet, Foe
from roguesweeper.foes.kinds import Aim, FoeKind
from roguesweeper.foes.paths import Path, Waters, distance
from roguesweeper.solver.routes import Surround

_COURSES, _COURSES_IN_BATTLE = 3, 6
"""How many of the scout's courses are tried on one board."""
_PATHS, _PATHS_FOUGHT = 16, 8
"""For each foe, how many paths are drawn at a time, and how many of the best are played out."""
_LATER = (0, 3, 7, 12)
"""By how many moves a foe is held back, in each round of paths."""
_NEAR_THE_LANDING = 3
_ENOUGH_CHANCES = 3


class _Option(NamedTuple):
    path: Path
    delay: int


def mustered(plan: IslandPlan, dealt: Deal, rng: Rng) -> Deal:
    """With every foe of the plan if some course stops them all, or else with the most that do."""
    if plan.drawing and len(plan.drawing.paths) == len(plan.foes):
        return on_drawn_paths(plan, plan.drawing, dealt, rng)
    layout, goal = dealt.layout, plan.goal.rules
    board = dealt.first_board(plan.goal)
    task, chests = Task(goal, layout.grid.bit(dealt.landing), dealt.targets), dealt.chests
    allowed, tries = plan.moves_allowed(dealt.par), []

    def miss(it: Deal) -> tuple[int, int]:
        return len(it.foes_left_out), max(0, len(it.solution) - allowed) * goal.has_tide

    grid, waters = layout.grid, Waters(layout.grid)
    for _ in range(_COURSES_IN_BATTLE if goal.sinks_foes else _COURSES):
        # In a battle there is nowhere else to go, so the scout goes to meet the first foe.
        lure = _path(plan.foes[0], dealt, waters, (), rng) if goal.sinks_foes else ()
        toward = Surround(_ground_under(plan.foes[0], lure, grid)) if lure else None
        legs = scouted(board, task, grid.mask(chests), plan.recipe.tier, allowed, rng, toward)
        muster = _Muster(dealt, legs, waters, allowed, rng)
        tries.append(muster.of(plan.foes, lure, laps=goal.sinks_foes))
        if not any(miss(tries[-1])):
            break
    return min(tries, key=miss)


class _Muster:
    def __init__(
        self, dealt: Deal, legs: Sequence[Leg], waters: Waters, allowed: int, rng: Rng
    ) -> None:
        self._dealt, self._legs, self._allowed, self._rng = dealt, legs, allowed, rng
        self._waters = waters
        self._foes: list[Foe] = []
        self._solution: tuple[Move, ...] = ()
        self._covered: dict[Cell, int] = {}
        """After how many of its digs the scout could first blast each cell."""
        for digs, leg in reversed(list(enumerate(legs))):
            for charge in leg.arsenal.charges.values():
                self._covered.update(dict.fromkeys(charge.sure.cells, digs))

    def of(self, kinds: Sequence[FoeKind], first_path: Path, *, laps: bool) -> Deal:
        """They come one after another, so that each is a problem of its own for a while."""
        apart = self._allowed // (len(kinds) + 3)
        left_out = [
            kind.id
            for place, kind in enumerate(kinds)
            if not self._add(kind, place * apart, () if place else first_path)
        ]
        fleet = Fleet.of(self._foes, laps=laps)
        return replace(
            self._dealt, fleet=fleet, solution=self._solution, foes_left_out=tuple(left_out)
        )

    def _add(self, kind: FoeKind, delay: int, path: Path) -> bool:
        taken = [foe.path[-1] for foe in self._foes]
        for later in _LATER:
            drawn = (
                _path(kind, self._dealt, self._waters, taken, self._rng) for _ in range(_PATHS)
            )
            paths = [path] if path else dict.fromkeys(filter(None, drawn))
            options = [_Option(it, delay + later) for it in paths]
            for option in sorted(options, key=lambda it: -self._merit(kind, it))[:_PATHS_FOUGHT]:
                foes = [*self._foes, *self._convoy(kind, option)]
                solution = fought(self._legs, Fleet.of(foes), self._dealt.layout)
                if solution is not None:
                    self._foes, self._solution = foes, solution
                    return True
        return False

    def _convoy(self, kind: FoeKind, option: _Option) -> Iterator[Foe]:
        for place in range(kind.convoy):
            delay = option.delay + place * kind.pace
            yield Foe.setting_out(len(self._foes) + place, kind, option.path, delay)

    def _merit(self, kind: FoeKind, option: _Option) -> int:
        """The best can be fired on at several places, but not before some digging."""
        path, delay = option
        pace, landing = kind.pace * len(kind.acts), self._dealt.landing
        chances = [
            step
            for step, cell in enumerate(path[:-1])
            if self._covered.get(cell, inf) < delay + (step + 1) * pace
        ]
        shared = sum(len(set(path) & set(other)) for other in {foe.path for foe in self._foes})
        tangle = 3 * max(0, shared - 1)
        if not chances:
            return -_PATHS - tangle
        first = path[chances[0]]
        is_at_hand = (
            max(abs(first[0] - landing[0]), abs(first[1] - landing[1])) <= _NEAR_THE_LANDING
        )
        is_free = not self._covered[first]
        stretches = sum(step - 1 not in chances for step in chances)
        return (
            min(len(chances), _ENOUGH_CHANCES * kind.pips)
            + 2 * min(stretches, 2)
            - 3 * (is_at_hand + is_free)
            - tangle
        )


def _path(kind: FoeKind, dealt: Deal, waters: Waters, taken: Sequence[Cell], rng: Rng) -> Path:
    """To an aim that no other foe has `taken`, if it can; to the far coast, if there is none."""
    layout, landing = dealt.layout, dealt.landing
    aims = {
        Aim.CHEST: dealt.chests,
        Aim.CACHE: layout.grid.cells(dealt.targets & layout.setup.safe),
        Aim.BOAT: waters.beside(landing) if kind.keeps_to_water else [landing],
        Aim.COAST: (),
    }[kind.aim]
    shore = sorted(waters.shore, key=lambda cell: distance(cell, landing))
    aim = rng.choice([it for it in aims if it not in taken] or aims or shore[len(shore) // 2 :])
    return waters.path_to(aim, kind, rng)


def _ground_under(kind: FoeKind, path: Path, grid: Grid) -> Mask:
    cells = ((row + down, column + right) for row, column in path[:-1] for down, right in kind.body)
    return grid.mask(cell for cell in cells if cell in grid)
