"""The `par` and `score` that suit an island, measured on boards that were not tuned to a score."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from statistics import geometric_mean, median_low
from typing import NamedTuple

from roguesweeper.campaign.ashore.landing import plan_island, standard_for
from roguesweeper.campaign.dealing.dealer import deal_ground
from roguesweeper.campaign.dealing.plan import Deal
from roguesweeper.campaign.dealing.scout import Scout, Task
from roguesweeper.campaign.state import Stop
from roguesweeper.engine.random import Rng
from roguesweeper.packs.models.content import Content
from roguesweeper.packs.models.places import MOST_PAR, MOST_SCORE

_GLANCE, _SURVEY = 2, 8
"""The boards that can show the written figures to be sound, and those that suggest others."""
_RUNS = 3
_PAR_FACTOR, _SCORE_FACTOR = 1.5, 2
"""By how many times a figure may be off. The dealer makes up less than that."""
_CLOSE_PAR_FACTOR = 1.15


class Figures(NamedTuple):
    par: int
    score: int


def better_figures(content: Content, stops: Iterator[Stop]) -> Figures | None:
    """A better par and score, or None if those written will do. `stops` are draws of one island."""
    drawn = list(islice(stops, _SURVEY))
    island, survey = drawn[0].template(content), _Survey(content, drawn)
    for boards in (_GLANCE, _SURVEY):
        has_par = _is_near(island.par, survey.par(island.par, boards), _PAR_FACTOR)
        if has_par and _is_near(island.score, survey.score(island.par, boards), _SCORE_FACTOR):
            return None
    par = island.par if has_par else survey.par(0, _SURVEY)
    return Figures(par, rounded_score(survey.score(par, _SURVEY)))


def measured_figures(content: Content, stops: Iterator[Stop], boards: int) -> Figures:
    """Those of so many boards. The written par stands if they come close to it."""
    drawn = list(islice(stops, boards))
    written, survey = drawn[0].template(content).par, _Survey(content, drawn)
    par = survey.par(written, boards)
    par = written if _is_near(written, par, _CLOSE_PAR_FACTOR) else par
    return Figures(par, round(survey.score(par, boards)))


def rounded_score(score: float) -> int:
    return min(MOST_SCORE, round(float(f"{score:.2g}")))


class _Survey:
    """Boards of one island, each with its goal as near to a par as it allows; at 0, anywhere."""

    def __init__(self, content: Content, stops: Sequence[Stop]) -> None:
        self._content, self._stops = content, stops
        self._island = stops[0].template(content)
        self._deals: dict[tuple[int, int], Deal] = {}

    def par(self, wanted: int, boards: int) -> int:
        """The written one, where there is nothing to measure."""
        goal = self._island.goal.rules
        if not (goal.has_tide and goal.is_measured):
            return self._island.par
        pars = (self._scout(number, wanted, moves=0).par(_RUNS) for number in range(boards))
        return min(MOST_PAR, median_low(pars))

    def score(self, par: int, boards: int) -> float:
        standards = (standard_for(self._content, stop, par) for stop in self._stops[:boards])
        return geometric_mean(
            max(1, self._scout(number, par, standard.moves).score(_RUNS, standard.prizes))
            for number, standard in enumerate(standards)
        )

    def _scout(self, number: int, par: int, moves: int) -> Scout:
        if (number, par) not in self._deals:
            stop = self._stops[number]
            standard = replace(standard_for(self._content, stop, par), score=0)
            plan = replace(plan_island(self._content, stop), standard=standard, par=par)
            self._deals[number, par] = deal_ground(plan, Rng.of("calibration", number))
        dealt, goal, rng = self._deals[number, par], self._island.goal, Rng.of("calibration")
        board = dealt.first_board(goal)
        task = Task(goal.rules, board.grid.bit(dealt.landing), dealt.targets)
        return Scout(board, task, self._island.tier, rng, moves=moves, strays=moves > 0)


def _is_near(written: int, measured: float, factor: float) -> bool:
    return measured / factor <= written <= measured * factor
