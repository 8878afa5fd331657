"""What the island screen looks ahead to. It is worked out once for each action."""

from dataclasses import dataclass
from functools import cached_property

from roguesweeper.campaign import quotas
from roguesweeper.campaign.ashore import scoring
from roguesweeper.campaign.ashore.departure import Departure, Tally, departure, tally_now
from roguesweeper.campaign.powers.stats import value
from roguesweeper.campaign.score import Score
from roguesweeper.campaign.state import Phase, VoyageView
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.solver.grading.grades import InsightPattern

_DEEP = (InsightPattern.CHAIN, InsightPattern.MINE_COUNT, InsightPattern.WHAT_IF)


@dataclass(frozen=True)
class Outlook:
    view: VoyageView

    @property
    def score(self) -> Score:
        """As it stands, before the tally."""
        return self.view.ashore().visit.score

    @cached_property
    def tally(self) -> Tally:
        """A wreck has no tally to come, so its score stays as it is."""
        is_wreck = self.view.phase is Phase.ENDED
        return Tally((), (), self.score) if is_wreck else tally_now(self.view)

    @cached_property
    def departure(self) -> Departure:
        return departure(self.view)

    @cached_property
    def waiting(self) -> tuple[int, int]:
        """How many insights compare a few clues, and how many are deeper."""
        deep = [lead.insight.pattern in _DEEP for lead in scoring.waiting(self.view)]
        return deep.count(False), deep.count(True)

    @cached_property
    def needs_a_given_cell(self) -> bool:
        return scoring.needs_a_given_cell(self.view)

    @property
    def final(self) -> int:
        """The score that is held against the quota."""
        return self.tally.score.total

    @property
    def shortfall(self) -> int:
        return max(0, self.score.quota - self.final)

    @cached_property
    def shortfall_hull(self) -> int:
        most = value(self.view, Stat.SHORTFALL_HULL)
        return quotas.shortfall_hull(most, self.final, self.score.quota)

    @property
    def reaches_bonus(self) -> bool:
        return 0 < self.score.bonus_at <= self.final
