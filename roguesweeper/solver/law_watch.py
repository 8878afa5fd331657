"""The prover's account of where the laws of a board may have something new to say."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from copy import copy

from roguesweeper.engine.clues import BLANK
from roguesweeper.engine.grid import Mask
from roguesweeper.engine.laws import Law
from roguesweeper.solver.constraints import Constraint, Constraints
from roguesweeper.solver.demands import read_clause, read_with_law
from roguesweeper.solver.knowledge import Contradiction, Knowledge, Narrowing
from roguesweeper.solver.ways import as_narrowing


class LawWatch:
    """A clue is compared with the laws while it has an undecided cell, even if sure to be met.

    Trying its cells each way may be what lets a law speak, so dropping it sooner could take a
    deduction back.
    """

    def __init__(self, constraints: Constraints) -> None:
        self._constraints = constraints
        self._is_quiet = False
        """Whether the laws alone are known to add nothing."""
        self._changed = 0
        """The cells that have changed since clues were last compared with the laws."""
        self._clues: dict[Constraint, bool] = {}
        """Each with whether it has been compared."""

    @property
    def clues(self) -> list[Constraint]:
        return list(self._clues)

    def copy(self) -> LawWatch:
        twin = copy(self)
        twin._clues = self._clues.copy()
        return twin

    def add(self, clues: Iterable[Constraint]) -> None:
        self._clues.update({clue: False for clue in clues if clue.clue != BLANK})

    def notice(self, changed: Mask) -> None:
        self._changed |= changed
        self._is_quiet = False

    def news(self, knowledge: Knowledge) -> tuple[Law, Narrowing] | None:
        """All that one law makes of the known cells, if any law makes anything of them."""
        if not self._is_quiet:
            mines, safe = knowledge.mines, knowledge.safe
            for law, enforce in self._constraints.enforcers:
                mined, cleared = enforce(mines, safe)
                if (mined | mines) & (cleared | safe):
                    raise Contradiction(f"no layout fits the rule that {law.words}")
                if mined & ~mines or cleared & ~safe:
                    return law, as_narrowing((mined & ~mines, cleared & ~safe))
            self._is_quiet = True
        return None

    def one_clause(self, knowledge: Knowledge) -> tuple[Constraint, Narrowing] | None:
        if (news := self.news(knowledge)) is None:
            return None
        law, [(cells, _), *_] = news
        clauses = self._constraints.clauses(law, cells & -cells)
        return next((it, found) for it in clauses if (found := read_clause(it, knowledge)))

    def trials(self, knowledge: Knowledge) -> Iterator[tuple[tuple[Constraint, ...], Narrowing]]:
        """Compares each clue with each law, if anything near has changed since it last was."""
        beside, changed, undecided = (
            self._constraints.laws_beside,
            self._changed,
            knowledge.undecided,
        )
        self._changed = 0
        self._clues = {
            clue: is_done and not any(law.scope & changed for law in beside(clue))
            for clue, is_done in self._clues.items()
            if clue.scope & undecided
        }
        for clue in [clue for clue, is_done in self._clues.items() if not is_done]:
            for law in beside(clue):
                yield (clue, law), read_with_law(clue, law, knowledge)
            self._clues[clue] = True
