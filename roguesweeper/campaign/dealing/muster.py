"""Gives a dealt board its foes, on paths and at delays that fit the scout's play."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from roguesweeper.campaign.dealing.drawn import on_drawn_paths
from roguesweeper.campaign.dealing.fight import Course
from roguesweeper.campaign.dealing.merit import Judge, Openings
from roguesweeper.campaign.dealing.plan import Deal, IslandPlan
from roguesweeper.campaign.dealing.routing import Leeway, Routes, flanks
from roguesweeper.campaign.dealing.scout import Run, Scout, Task
from roguesweeper.campaign.planned_move import PlannedMove
from roguesweeper.engine.grid import Mask
from roguesweeper.engine.random import Rng
from roguesweeper.foes.fleet import Fleet, Foe
from roguesweeper.foes.kinds import FoeKind

_TRIES, _TRIES_IN_BATTLE = 2, 5
"""How often the scout sets out afresh on one board."""
_COURSES, _MOST_RUNS = 2, 5
"""A fleet should be stopped on so many runs, to leave room for another order of digs."""
_ROUNDS = (
    (Leeway.NONE, True),
    (Leeway.SHORT, True),
    (Leeway.NONE, False),
    (Leeway.SHORT, False),
    (Leeway.LATE, False),
)
"""The leeway of each round of paths, and whether its judge is choosy."""
_PATHS, _PATHS_FOUGHT = 24, 3
"""In each round, how many paths are drawn for a foe, and how many of the best are played out."""
_WEAKENINGS = 9
"""About the most steps in which a foe's pips are brought down."""
_FIRST_SHOT = 5
"""In a battle, the moves that pass before the scout can have dug its way to anything."""


class _Miss(NamedTuple):
    """What is wrong with a muster. The less, in this order, the better."""

    left_out: int
    pips_lost: int
    overtime: int
    """The moves that it takes beyond the tide."""
    is_idle: bool
    """Whether a foe is not due until the tide is out, and so is no threat."""
    is_tight: bool
    """Whether only one of the scout's runs stops the fleet."""
    is_brief: bool
    """Whether a battle is over in the first half of its tide."""


def mustered(plan: IslandPlan, dealt: Deal, rng: Rng, *, may_weaken: bool = False) -> Deal:
    """With every foe of the plan if the scout can stop them all, or else with the most that it can.

    One that it cannot sink comes with fewer pips, if it `may_weaken` them.
    """
    if plan.drawing and len(plan.drawing.paths) == len(plan.foes):
        return on_drawn_paths(plan, plan.drawing, dealt, rng)
    routes, tries = Routes(plan, dealt, rng), list[tuple[_Miss, Deal]]()
    leaders = _leaders(routes, dealt) or [None] * _TRIES
    for leader in leaders[: _TRIES if may_weaken else None]:
        tries.append(_Muster(plan, dealt, routes, leader, rng).of_all(may_weaken))
        miss = tries[-1][0]
        if not (miss.left_out or miss.overtime or miss.is_idle or (leader and any(miss))):
            break
    return min(tries, key=lambda it: it[0])[1]


def _leaders(routes: Routes, dealt: Deal) -> Sequence[Foe | None]:
    """The one for whose path the mines were laid has the first tries."""
    armed_for = [dealt.leader] * _TRIES if dealt.leader else []
    return [*armed_for, *routes.leaders()][:_TRIES_IN_BATTLE]


class _Muster:
    """Adds one foe after another, each on the best path on which all so far can be stopped."""

    def __init__(
        self, plan: IslandPlan, dealt: Deal, routes: Routes, leader: Foe | None, rng: Rng
    ) -> None:
        """In a battle there is nowhere else to go, so the scout goes to meet the `leader`."""
        self._plan, self._dealt, self._routes, self._leader = plan, dealt, routes, leader
        self._rng, self._dig_share = rng, max(0.5, 1 - plan.shots / routes.moves)
        self._courses: list[Course] = []
        self._foes: list[Foe] = []
        self._solution: tuple[PlannedMove, ...] = ()

    def of_all(self, may_weaken: bool) -> tuple[_Miss, Deal]:
        """Friends come last, so that they can be put in the way."""
        plan, left_out, weakened = self._plan, list[str](), list[str]()
        is_lost = not self._set_out(gives_up=not may_weaken)
        for kind in sorted(plan.foes, key=lambda it: it.is_friend):
            pips = () if is_lost else _dwindling(kind.pips) if may_weaken else (kind.pips,)
            if not (fitted := next((it for it in pips if self._add(kind, it)), 0)):
                left_out.append(kind.id)
            elif fitted < kind.pips:
                weakened.append(kind.id)
        dealt = replace(
            self._dealt,
            fleet=Fleet.of(self._foes, laps=plan.goal.rules.sinks_foes),
            solution=self._solution,
            foes_weakened=tuple(weakened),
            foes_left_out=tuple(left_out),
        )
        moves, allowed = len(self._solution), self._routes.moves
        miss = _Miss(
            len(left_out),
            sum(foe.kind.pips - foe.pips for foe in self._foes),
            max(0, moves - allowed) if plan.goal.rules.has_tide else 0,
            any(foe.moves_left - foe.kind.delay > allowed for foe in self._foes),
            len(self._courses) < _COURSES,
            bool(self._leader) and 2 * moves < allowed,
        )
        return miss, dealt

    def _set_out(self, gives_up: bool) -> bool:
        """Makes the courses. False if it `gives_up`, as the first does not sink even the leader."""
        alone = Fleet.of([*_convoy(self._leader)]) if self._leader and gives_up else None
        for run in self._runs():
            self._courses.append(Course(run, self._dealt.layout, self._plan.recipe.tier))
            if alone and len(self._courses) == 1 and self._courses[0].solution(alone) is None:
                return False
        return True

    def _runs(self) -> Iterator[Run]:
        """Runs that stray after insights, as a player will, if the tide allows for that."""
        plan, dealt, moves = self._plan, self._dealt, self._routes.moves
        task = Task(plan.goal.rules, dealt.layout.grid.bit(dealt.landing), dealt.targets)
        board, lure = dealt.first_board(plan.goal), self._lure if self._leader else None
        scouts = [
            Scout(board, task, plan.recipe.tier, self._rng, moves=moves, strays=strays, lure=lure)
            for strays in (plan.recipe.tier > 1, False)
        ]
        late: list[Run] = []
        for number in range(_MOST_RUNS):
            run = scouts[number >= _COURSES].run()
            if run.digs_to_goal > moves - plan.shots:
                late.append(run)
                continue
            yield run
            if number + 1 - len(late) == _COURSES:
                return
        if len(late) == _MOST_RUNS:
            yield min(late, key=lambda it: it.digs_to_goal)

    def _lure(self, digs: int) -> Mask:
        """The cells from which a mine could still reach the leader."""
        assert self._leader
        grid = self._dealt.layout.grid
        return flanks(self._leader, max(_FIRST_SHOT, round(digs / self._dig_share) + 1), grid)

    def _add(self, kind: FoeKind, pips: int) -> bool:
        """Takes the first option that every course stops, or else the first that one does."""
        for options in self._options(kind):
            stopped: list[tuple[list[Foe], dict[Course, tuple[PlannedMove, ...]]]] = []
            for option in options:
                foes = [*self._foes, *_convoy(replace(option, pips=pips))]
                fights = {course: course.solution(Fleet.of(foes)) for course in self._courses}
                if won := {course: it for course, it in fights.items() if it is not None}:
                    stopped.append((foes, won))
                if len(won) == len(fights):
                    break
            if stopped:
                self._foes, won = max(stopped, key=lambda it: len(it[1]))
                self._courses, self._solution = list(won), min(won.values(), key=len)
                return True
        return False

    def _options(self, kind: FoeKind) -> Iterator[list[Foe]]:
        """The best of each round of paths."""
        if self._leader and not self._foes and kind == self._leader.kind:
            yield [self._leader]
            return
        grid = self._dealt.layout.grid
        openings = [Openings(course, grid, self._dig_share) for course in self._courses]
        judge = Judge(openings, grid, self._dealt.landing, self._foes)
        for leeway, is_choosy in _ROUNDS:
            drawn = self._routes.drawn(kind, self._foes, _PATHS, leeway)
            judged = ((foe, judge.merit(foe, is_choosy=is_choosy)) for foe in drawn)
            merits = {foe: merit for foe, merit in judged if merit is not None}
            yield sorted(merits, key=merits.__getitem__, reverse=True)[:_PATHS_FOUGHT]


def _dwindling(pips: int) -> Sequence[int]:
    return [*range(pips, 1, -1 - pips // _WEAKENINGS), 1]


def _convoy(first: Foe) -> Iterator[Foe]:
    yield first
    delay = 0 if first.is_on_board else first.wait
    for place in range(1, first.kind.convoy):
        wait = delay + place * first.kind.pace
        yield replace(first, number=first.number + place, step=-1, wait=wait)
