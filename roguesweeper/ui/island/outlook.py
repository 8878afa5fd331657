"""What the island screen looks ahead to. It is worked out once for each action."""

from dataclasses import dataclass
from functools import cached_property

from roguesweeper.campaign import quotas
from roguesweeper.campaign.ashore import costs, prospects, scoring
from roguesweeper.campaign.ashore.departure import (
    Departure,
    Tally,
    departure,
    tally_now,
    wind_after_a_slip,
)
from roguesweeper.campaign.powers.stats import value
from roguesweeper.campaign.quotas import Reward
from roguesweeper.campaign.score import Score
from roguesweeper.campaign.state import Phase, VoyageView
from roguesweeper.engine.figures import Exact
from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.packs.vocabulary.stats import Stat
from roguesweeper.solver.grading.grades import InsightPattern

_DEEP = (InsightPattern.CHAIN, InsightPattern.MINE_COUNT, InsightPattern.WHAT_IF)


@dataclass(frozen=True)
class Outlook:
    view: VoyageView

    @property
    def score(self) -> Score:
        """What sailing now would make, with the relics that wait for that."""
        return self.tally.score

    @cached_property
    def tally(self) -> Tally:
        """A wreck has no tally to come, so its score stays as it is."""
        is_wreck = self.view.phase is Phase.ENDED
        return Tally((), (), self.view.ashore().visit.score) if is_wreck else tally_now(self.view)

    @cached_property
    def departure(self) -> Departure:
        return departure(self.view)

    @cached_property
    def waiting(self) -> tuple[int, int]:
        """How many insights compare a few clues, and how many are deeper."""
        deep = [lead.insight.pattern in _DEEP for lead in scoring.waiting(self.view)]
        return deep.count(False), deep.count(True)

    @property
    def kept_insight(self) -> Cell | None:
        """A cell that still pays an insight, though another one has since made it look plain."""
        visit, board = self.view.ashore()
        insights = visit.score.insights
        return next(iter(board.grid.cells(insights.spared & insights.cells)), None)

    @cached_property
    def favoured(self) -> Mask:
        return 0 if self.view.phase is Phase.ENDED else prospects.favoured(self.view)

    @cached_property
    def needs_a_given_cell(self) -> bool:
        return scoring.needs_a_given_cell(self.view)

    @property
    def final(self) -> int:
        return self.score.total

    @cached_property
    def wind_at_risk(self) -> Exact:
        """What a hit or a lucky move would take from the wind that is shown."""
        lost = costs.slip_wind(self.view)
        if lost and self.tally.closing:
            return max(0, self.score.wind - wind_after_a_slip(self.view))
        return lost

    @property
    def shortfall(self) -> int:
        return max(0, self.score.quota - self.final)

    @cached_property
    def shortfall_hull(self) -> int:
        most = value(self.view, Stat.SHORTFALL_HULL)
        return quotas.shortfall_hull(most, self.final, self.score.quota)

    @cached_property
    def rewards(self) -> list[Reward]:
        return quotas.rewards_here(self.view)

    @property
    def earned(self) -> list[Reward]:
        return [reward for reward in self.rewards if reward.score <= self.final]

    @property
    def next_reward(self) -> Reward | None:
        return next((reward for reward in self.rewards if reward.score > self.final), None)

    @property
    def reaches_bonus(self) -> bool:
        return not all(reward.is_elite_prize for reward in self.earned)
