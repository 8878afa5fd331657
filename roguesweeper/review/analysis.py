"""Goes through a log: grades each dig, and follows each insight until it is found or missed."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto

from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.review.log import BoardLog, Deed, Move, State
from roguesweeper.review.position import Chance, ReviewPosition, Struck, Verdict
from roguesweeper.solver.grading.credit import joined
from roguesweeper.solver.grading.grades import Insight, InsightPattern, Lucky


class Kind(Enum):
    PLAIN = auto()
    INSIGHT = auto()
    LUCKY = auto()
    HIT = auto()
    MISSED = auto()
    AID = auto()
    """Any move but a dig."""

    @property
    def is_slip(self) -> bool:
        return self in (Kind.LUCKY, Kind.HIT, Kind.MISSED)

    @classmethod
    def of(cls, verdict: Verdict) -> Kind:
        kinds = {Insight: cls.INSIGHT, Lucky: cls.LUCKY, Struck: cls.HIT}
        return kinds.get(type(verdict), cls.PLAIN)


@dataclass(frozen=True)
class Finding:
    """A move that was made, or an insight that was missed."""

    kind: Kind
    position: ReviewPosition
    """Before the move; or the last in which the insight was there."""
    before: State
    move: Move | None
    """For a missed insight, the move that spoiled it; None if it was left behind."""
    cell: Cell | None = None
    verdict: Verdict | None = None
    number: int = 0
    """Of the dig, from 1."""
    waited: int = 0
    """For how many turns a missed insight was there."""

    @property
    def insight(self) -> Insight | None:
        return self.verdict if isinstance(self.verdict, Insight) else None

    @property
    def after(self) -> State:
        return self.move.after if self.move and self.kind is not Kind.MISSED else self.before


@dataclass(frozen=True)
class Analysis:
    log: BoardLog
    entries: tuple[Finding, ...]

    def count(self, *kinds: Kind) -> int:
        return sum(entry.kind in kinds for entry in self.entries)

    def patterns(self, *kinds: Kind) -> Counter[InsightPattern]:
        return Counter(it.insight.pattern for it in self.entries if it.insight and it.kind in kinds)

    @property
    def found(self) -> Counter[InsightPattern]:
        return self.patterns(Kind.INSIGHT)

    @property
    def there(self) -> Counter[InsightPattern]:
        return self.patterns(Kind.INSIGHT, Kind.MISSED)


@dataclass
class _Waiting:
    chance: Chance
    position: ReviewPosition
    before: State
    turns: int = 1

    def missed(self, spoiler: Move | None) -> Finding:
        insight, cells = self.chance
        cell = self.position.board.grid.cells(cells & insight.safe or cells)[0]
        return Finding(
            Kind.MISSED, self.position, self.before, spoiler, cell, insight, 0, self.turns
        )


def analyse(log: BoardLog) -> Analysis:
    entries: list[Finding] = []
    waiting: list[_Waiting] = []
    position, digs, last_action = ReviewPosition(log.start.board, log.start.credit), 0, None
    for before, move in log.steps():
        if move.deed is Deed.GAP:
            waiting = []  # What became of them is not known.
        elif move.action != last_action:  # Nobody sees the board in the middle of a chord.
            waiting = _look(waiting, position, before)
        last_action, credit = move.action, joined(position.credit, move.after.credit)
        entry = Finding(Kind.AID, position, before, move, move.cell)
        if move.deed is Deed.DIG and move.cell:
            digs, verdict = digs + 1, position.verdict(move.cell)
            entry = Finding(Kind.of(verdict), position, before, move, move.cell, verdict, digs)
            if entry.insight:
                credit = joined(credit, entry.insight.credit)
                waiting = _not_taken(waiting, ReviewPosition(position.board, credit), move.cell)
        position = ReviewPosition(move.after.board, credit)
        left = ~_settled(position)
        entries += [it.missed(move) for it in waiting if not it.chance.cells & left]
        waiting = [it for it in waiting if it.chance.cells & left]
        entries.append(entry)
    if log.parting and log.parting.could_dig:
        waiting = _look(waiting, position, log.end)
    return Analysis(log, (*entries, *(it.missed(None) for it in waiting)))


def _look(waiting: list[_Waiting], position: ReviewPosition, state: State) -> list[_Waiting]:
    """Ways to the same cells are one insight, so that it is missed once however long it waits."""
    fresh, claimed = [], 0
    unseen = list(waiting)
    for chance in position.chances():
        if not chance.cells & claimed:
            same = [it.turns for it in unseen if it.chance.cells & chance.cells]
            fresh.append(_Waiting(chance, position, state, max(same, default=0) + 1))
        unseen = [it for it in unseen if not it.chance.cells & chance.cells]
        claimed |= chance.cells
    return fresh + unseen


def _settled(position: ReviewPosition) -> Mask:
    """The cells for which no dig can be paid any more."""
    return ~position.board.hidden | position.grader.plain


def _not_taken(waiting: list[_Waiting], paid: ReviewPosition, dug: Cell) -> list[_Waiting]:
    """Without those that an insight dug there was paid for, or was another way to."""
    bit, left = paid.board.grid.bit(dug), ~_settled(paid)
    return [it for it in waiting if it.chance.cells & left and not it.chance.cells & bit]
