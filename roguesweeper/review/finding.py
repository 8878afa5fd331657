"""One entry of a review: a move, a part of one, or something that was missed."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto

from roguesweeper.engine.grid import Cell
from roguesweeper.foes.fleet import Foe
from roguesweeper.foes.shots import Shot
from roguesweeper.review.log import LoggedMove, MoveKind, State
from roguesweeper.review.position import Misfire, ReviewPosition, Struck, Verdict
from roguesweeper.solver.grading.grades import Insight, Lucky


class Kind(Enum):
    PLAIN = auto()
    INSIGHT = auto()
    LUCKY = auto()
    HIT = auto()
    MISFIRE = auto()
    FIRE = auto()
    """The proved mines of a chain. Its insights, and any slip that stopped it, follow."""
    MISSED = auto()
    """An insight."""
    MISSED_SHOT = auto()
    ARRIVAL = auto()
    AID = auto()
    """A tool, a hint or a gap in the log."""

    @property
    def is_slip(self) -> bool:
        return self not in (Kind.PLAIN, Kind.INSIGHT, Kind.FIRE, Kind.AID)

    @property
    def is_missed(self) -> bool:
        return self in (Kind.MISSED, Kind.MISSED_SHOT)

    @classmethod
    def of(cls, verdict: Verdict) -> Kind:
        kinds = {Insight: cls.INSIGHT, Lucky: cls.LUCKY, Struck: cls.HIT, Misfire: cls.MISFIRE}
        return kinds.get(type(verdict), cls.PLAIN)


@dataclass(frozen=True)
class Finding:
    kind: Kind
    position: ReviewPosition
    """Before the move; or that in which what was missed was there."""
    before: State
    move: LoggedMove | None
    """For a missed insight, the move that spoiled it; None if it was left behind."""
    cell: Cell | None = None
    verdict: Verdict | None = None
    number: int = 0
    """Of the dig or the fire, from 1. Only the first entry of a move has one."""
    waited: int = 0
    """For how many turns a missed insight was there."""
    shot: Shot | None = None
    """The chain that was fired, or that was missed."""
    foe: Foe | None = None
    """The one that arrived, or that a missed shot would have sunk."""
    taken: Shot | None = None
    """The poorer chain that sank it instead; None if it got through."""

    @property
    def insight(self) -> Insight | None:
        return self.verdict if isinstance(self.verdict, Insight) else None

    @property
    def is_fired(self) -> bool:
        """Whether it is a part of a fire that was made."""
        return self.move is not None and self.move.kind is MoveKind.FIRE and not self.kind.is_missed

    @property
    def after(self) -> State:
        return self.move.after if self.move and not self.kind.is_missed else self.before
