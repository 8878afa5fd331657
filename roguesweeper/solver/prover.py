"""Follows a board from view to view and proves cells safe or mined, redoing as little as it can.

A deduction rules out every state that a team of constraints cannot have together. Teams are
tried smallest first. More knowledge never weakens a team, so the order of digs loses nothing.
"""

from __future__ import annotations

from math import inf
from typing import NamedTuple

from roguesweeper.engine.clues import BLANK
from roguesweeper.engine.grid import Mask, indices
from roguesweeper.engine.view import View
from roguesweeper.solver.constraints import Constraint, constraints_of
from roguesweeper.solver.demands import Demand, read, read_count, read_together, teams
from roguesweeper.solver.knowledge import SAFE, Knowledge, Narrowing, stock_state
from roguesweeper.solver.law_watch import LawWatch

TOP_TIER = 3
LARGEST_TEAM = 4
ENDGAME_CELLS, ENDGAME_MINES = 12, 3
"""The mine count joins teams of clues once so few cells, or so few mines, are left to place."""


class Finding(NamedTuple):
    tier: int
    team: tuple[Constraint, ...]


class Prover:
    def __init__(self, view: View) -> None:
        self.work = 0
        """A measure of the time taken that is the same on every machine."""
        self.most_work = inf
        """Past this the prover gives up on teams. What it has proved by then still holds."""
        self._begin(view)

    @property
    def safe(self) -> Mask:
        """The hidden cells proved safe so far."""
        return self.knowledge.safe & ~self._opened

    @property
    def mines(self) -> Mask:
        """The hidden cells proved to be mines so far."""
        return self.knowledge.mines & self.view.hidden

    @property
    def clues(self) -> list[Constraint]:
        """The clues and tallies that may still ask something."""
        return [*self._demands, *self._unread]

    @property
    def beside_laws(self) -> list[Constraint]:
        """The clues and tallies that may still prove something when compared with a law."""
        return self._laws.clues if self._laws else []

    @property
    def demands(self) -> list[Demand]:
        """What the clues and tallies still ask, once tier 1 is settled."""
        return list(self._demands.values())

    def copy(self) -> Prover:
        twin = object.__new__(Prover)
        twin.__dict__.update(self.__dict__)
        twin.knowledge = self.knowledge.copy()
        twin._unread = self._unread.copy()
        twin._demands = self._demands.copy()
        twin._tried = self._tried.copy()
        twin._laws = self._laws and self._laws.copy()
        return twin

    def see(self, view: View) -> None:
        """Take in what is new. A view that does not follow from the last one starts afresh."""
        if _follows(view, self.view):
            self.see_more(view)
        else:
            self._begin(view)

    def see_more(self, view: View) -> None:
        """The same for a view that is known to follow from the last."""
        self._take_in(view, self.view.shown, len(self.view.tallies))

    def settle(self, tier: int) -> None:
        """Prove all that the tier can."""
        while self._read_clues() or self._apply_laws() or (tier > 1 and self.step(tier)):
            pass

    def find_safe(self, tier: int = TOP_TIER) -> Mask:
        """The hidden cells proved safe, going beyond single clues only until there is one."""
        self.settle(1)
        while not self.safe and self.step(tier):
            self.settle(1)
        return self.safe

    def step(self, tier: int) -> Finding | None:
        """Make the simplest deduction that is left, if the tier has one."""
        if constraint := self._read_clues() or self._apply_clause():
            return Finding(1, (constraint,))
        if tier >= 2 and (team := self._try_clues(2) or self._try_laws()):
            return Finding(2, team)
        if tier >= TOP_TIER and (team := self._try_top_tier()):
            return Finding(TOP_TIER, team)
        return None

    def learn(self, narrowing: Narrowing) -> None:
        """Accept what has been proved, and queue the clues that it bears on."""
        changed = 0
        for cells, kept in narrowing:
            changed |= self.knowledge.restrict(cells, kept)
        if changed:
            demands = self._demands
            for constraint in [key for key, demand in demands.items() if demand.live & changed]:
                del demands[constraint], self._tried[constraint]
                self._unread.append(constraint)
            if self._laws:
                self._laws.notice(changed)

    def _read_clues(self) -> Constraint | None:
        """Read the clues that have changed, until one proves something."""
        unread, knowledge = self._unread, self.knowledge
        while unread:
            constraint = unread.pop()
            narrowing, demand = read(constraint, knowledge)
            self.work += len(constraint.classes) or 1
            if narrowing:
                self.learn(narrowing)
            if demand:
                self._demands[constraint] = demand
                self._tried[constraint] = 1
            if narrowing:
                return constraint
        return None

    def _apply_laws(self) -> bool:
        """Every clause at once, which is quicker but cannot be told."""
        if self._laws and (news := self._laws.news(self.knowledge)):
            self.work += 1
            self.learn(news[1])
            return True
        return False

    def _apply_clause(self) -> Constraint | None:
        if self._laws and (news := self._laws.one_clause(self.knowledge)):
            self.work += 1
            self.learn(news[1])
            return news[0]
        return None

    def _try_laws(self) -> tuple[Constraint, ...]:
        for team, narrowing in self._laws.trials(self.knowledge) if self._laws else ():
            self.work += 2
            if narrowing:
                self.learn(narrowing)
                return team
        return ()

    def _begin(self, view: View) -> None:
        self.constraints = constraints_of(view.setup)
        self.knowledge = Knowledge.before_digging(view.setup)
        self._opened = 0
        self._unread: list[Constraint] = []
        self._demands: dict[Constraint, Demand] = {}
        self._tried: dict[Constraint, int] = {}
        """The largest size of team in which each demand has been tried."""
        self._laws = LawWatch(self.constraints) if view.setup.laws else None
        self._take_in(view, (), 0)

    def _take_in(self, view: View, shown: tuple[Mask, ...], tallies: int) -> None:
        fresh = view.opened & ~self._opened
        self.view, self._opened = view, view.opened
        if news := (fresh | view.known_safe) & ~self.knowledge.safe:
            self.learn([(news, SAFE)])
        if view.shown != shown:
            self.learn([(mines, stock_state(place)) for place, mines in enumerate(view.shown)])
        constraints, regions = self.constraints, view.setup.regions
        added = [constraints.tally(it, regions.get(it.cells, "")) for it in view.tallies[tallies:]]
        for clue, cells in view.clues.items():
            if not (cells := cells & fresh):
                continue
            if clue == BLANK:
                # Most blanks lie amid their own cascade, with nothing left to say.
                cells &= constraints.in_reach_of(view.grid.land & ~self.knowledge.safe)
            for at in indices(cells):
                added += constraints.said_by(at, clue)
        self._unread += added
        if self._laws:
            self._laws.add(added)

    def _try_clues(self, size: int) -> tuple[Constraint, ...]:
        """Try the teams of that size with a member that has changed since they were last tried."""
        tried = self._tried
        demands = self._demands.items()
        settled = [demand for key, demand in demands if tried[key] >= size]
        for first in [demand for key, demand in demands if tried[key] < size]:
            if (team := self._try(first, settled, size)) or self.work > self.most_work:
                return team
            tried[first.constraint] = size
            settled.append(first)
        return ()

    def _try(self, first: Demand, others: list[Demand], size: int) -> tuple[Constraint, ...]:
        for team in teams(first, others, size):
            if self.work > self.most_work:
                break
            self.work += sum([len(demand.slots) - 1 for demand in team])
            if narrowing := read_together(team, self.knowledge):
                self.learn(narrowing)
                return tuple(demand.constraint for demand in team)
        return ()

    def _try_top_tier(self) -> tuple[Constraint, ...]:
        for count in self.constraints.counts:
            if narrowing := read_count(count, self.knowledge):
                self.learn(narrowing)
                return (count,)
        total = read(self.constraints.total, self.knowledge)[1] if self._is_endgame() else None
        for size in range(2, LARGEST_TEAM + 1):
            if team := self._try_clues(size) or (total and self._try(total, self.demands, size)):
                return team
        return ()

    def _is_endgame(self) -> bool:
        unplaced = self.view.mines - self.knowledge.mines.bit_count()
        return unplaced <= ENDGAME_MINES or self.knowledge.undecided.bit_count() <= ENDGAME_CELLS


def _follows(view: View, last: View) -> bool:
    """Whether all that the last view showed is still there."""
    if view.setup is not last.setup and view.setup != last.setup:
        return False
    lost = last.known_safe & ~(view.known_safe | view.opened)
    for clue, cells in last.clues.items():
        lost |= cells & ~view.clues.get(clue, 0)
    if view.shown != last.shown:
        lost |= sum(old & ~new for old, new in zip(last.shown, view.shown, strict=True))
    return not lost and view.tallies[: len(last.tallies)] == last.tallies
