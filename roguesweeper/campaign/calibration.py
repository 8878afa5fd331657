"""The `par` and `score` that suit an island, measured on boards that were dealt without them."""

from collections.abc import Iterator
from dataclasses import replace
from statistics import geometric_mean, median_low
from typing import NamedTuple

from roguesweeper.campaign.ashore.landing import plan_island, standard_for
from roguesweeper.campaign.dealing.dealer import deal
from roguesweeper.campaign.dealing.par import Task
from roguesweeper.campaign.dealing.plan import Deal
from roguesweeper.campaign.dealing.yardstick import Yardstick
from roguesweeper.campaign.state import Stop
from roguesweeper.engine.random import Rng
from roguesweeper.packs.models.content import Content
from roguesweeper.packs.models.places import MOST_PAR, MOST_SCORE

_GLANCE, _SURVEY = 2, 8
"""The boards that can show the written figures to be sound, and those that suggest others."""
_RUNS = 2
_PAR_FACTOR, _SCORE_FACTOR = 1.5, 2
"""By how many times a figure may be off. The dealer moves mines to make up less than that."""


class Figures(NamedTuple):
    par: int
    score: int


def better_figures(content: Content, stops: Iterator[Stop]) -> Figures | None:
    """A better par and score, or None if those written will do. `stops` are draws of one island."""
    boards: list[tuple[Stop, Deal]] = []
    for wanted in (_GLANCE, _SURVEY):
        while len(boards) < wanted:
            stop = next(stops)
            plan = replace(plan_island(content, stop), standard=None)
            boards.append((stop, deal(plan, Rng.of("calibration", len(boards)))))
        island = boards[0][0].template(content)
        has_par = island.goal.rules.has_tide and not island.until
        par = min(MOST_PAR, median_low(dealt.par for _, dealt in boards))
        if not has_par or _is_near(island.par, par, _PAR_FACTOR):
            par = island.par
        score = geometric_mean(_score(content, *board, par) for board in boards)
        if par == island.par and _is_near(island.score, score, _SCORE_FACTOR):
            return None
    return Figures(par, min(MOST_SCORE, round(float(f"{score:.2g}"))))


def _is_near(written: int, measured: float, factor: float) -> bool:
    return measured / factor <= written <= measured * factor


def _score(content: Content, stop: Stop, dealt: Deal, par: int) -> float:
    goal = stop.template(content).goal.rules
    board = dealt.first_board(stop.template(content).goal)
    task = Task(goal, board.grid.bit(dealt.landing), dealt.targets)
    bot = Yardstick(board, task, standard_for(content, stop, par), Rng.of("calibration"))
    return max(1, bot.mean(_RUNS))
