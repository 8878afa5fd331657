"""The targets of balance and speed, and how each is read off the rows that were sailed."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from math import inf
from statistics import fmean, median
from time import process_time
from typing import NamedTuple

from benchmarks import report
from benchmarks.scripts import scratch_home
from roguesweeper.campaign.actions import Fire, Travel
from roguesweeper.campaign.record import Total
from roguesweeper.campaign.state import Status
from roguesweeper.engine.actions import Dig
from roguesweeper.packs.library import base_content
from roguesweeper.session import Session
from roguesweeper.simulation.captains import EXPERT, STYLES, Captain
from roguesweeper.simulation.statistics import percentile
from roguesweeper.simulation.voyages import Outcome, Summary

SPEED = "speed"


class NotMeasured(Exception):
    """A row that the figure needs was not sailed, or has no voyage of the kind."""


@dataclass
class Measured:
    rows: dict[str, Summary]
    voyage_seconds: list[float] = field(default_factory=list)
    dig_seconds: list[float] = field(default_factory=list)
    dealing_seconds: list[float] = field(default_factory=list)

    def __getitem__(self, name: str) -> Summary:
        if name not in self.rows:
            raise NotMeasured
        return self.rows[name]

    @property
    def overall(self) -> Summary:
        overall = Summary()
        for summary in self.rows.values():
            overall.add(summary)
        return overall

    def time_voyage(self, seed: str) -> None:
        """As a player's is saved, and in CPU time, the writer's thread included."""
        captain = Captain(STYLES[EXPERT], seed)
        with scratch_home(), Session.begin(seed) as session:
            while session.view.status is Status.SAILING:
                action, began = captain.choose(session.view), process_time()
                session.act(action)
                session.flush()
                seconds = process_time() - began
                if isinstance(action, Dig | Fire):
                    self.dig_seconds.append(seconds)
                elif isinstance(action, Travel) and session.view.visit:
                    self.dealing_seconds.append(seconds)


class Target(NamedTuple):
    name: str
    form: str
    figure: Callable[[Measured], float]
    least: float = -inf
    most: float = inf
    under: float = inf

    @property
    def wanted(self) -> str:
        least, most, under = map(self.form.format, (self.least, self.most, self.under))
        if self.under < inf:
            return f"under {under}"
        if self.least == -inf:
            return f"at most {most}"
        return f"{least} to {most}" if self.most < inf else f"{least} or more"


def verdicts(measured: Measured) -> Iterator[tuple[str, ...]]:
    """Of the targets whose rows were sailed."""
    for target in TARGETS:
        try:
            figure = target.figure(measured)
        except NotMeasured:
            continue
        met = target.least <= figure <= target.most and figure < target.under
        yield target.name, target.form.format(figure), target.wanted, "yes" if met else "**no**"


def _ratio(part: float, whole: float) -> float:
    if not whole:
        raise NotMeasured
    return part / whole


def _wins(name: str) -> Callable[[Measured], float]:
    return lambda measured: measured[name].wins / measured[name].runs


def _won(measured: Measured) -> list[Outcome]:
    if not (won := [outcome for outcome in measured["expert"].outcomes if outcome.won]):
        raise NotMeasured
    return won


def _share(part: str, whole: str, row: str = "expert") -> Callable[[Measured], float]:
    def share(measured: Measured) -> float:
        counts = measured[row].play | {"insights": measured[row].totals[Total.INSIGHTS]}
        return _ratio(counts[part], counts[whole])

    return share


def _left_open(measured: Measured) -> float:
    islands = base_content().islands
    shares = [
        stop.opened / stop.safe_cells
        for stop in measured["expert"].stops
        if not stop.result.boss and not islands[stop.island].goal.rules.opens_everything
    ]
    return _median(shares)


def _over_quota(measured: Measured) -> float:
    results = (stop.result for stop in measured["expert"].stops)
    return _median([it.score / it.quota for it in results if it.sea == 2 and it.quota])


def _median(figures: list[float]) -> float:
    if not figures:
        raise NotMeasured
    return median(figures)


def _ashore_over(*names: str) -> Callable[[Measured], float]:
    """The expert's total score on single islands, over that of the best of those captains."""

    def ratio(measured: Measured) -> float:
        expert, *others = (sum(measured[f"island:{it}"].scores) for it in (EXPERT, *names))
        return _ratio(expert, max(others))

    return ratio


def _strongest_relic(measured: Measured) -> float:
    """In the median score, over that of the same seeds without it."""
    rows = [it for name, it in measured.rows.items() if name.startswith("relic:")]
    if not rows:
        raise NotMeasured
    without = measured["expert"].scores
    return max(_ratio(median(it.scores), median(without[: it.runs])) for it in rows)


def _moves(measured: Measured) -> float:
    return fmean(sum(stop.moves for stop in outcome.stops) for outcome in _won(measured))


def _coins_left(measured: Measured) -> float:
    return percentile([outcome.coins_left for outcome in _won(measured)], 50)


def _builds(measured: Measured) -> list[int]:
    if not (wins := [it.wins for name, it in measured.rows.items() if name.startswith("build:")]):
        raise NotMeasured
    return wins


def _forced_guesses(measured: Measured) -> float:
    if not measured.rows:
        raise NotMeasured
    return measured.overall.forced_guesses


def _time(seconds: list[float], percent: int) -> float:
    if not seconds:
        raise NotMeasured
    return 1000 * report.percentile(seconds, percent)


_SHARE, _TIMES, _NUMBER, _MS = "{:.1%}", "{:.2f}x", "{:.0f}", "{:.0f} ms"
TARGETS = (
    Target("On one island: `expert` over `drifter`", _TIMES, _ashore_over("drifter"), least=1.6),
    Target(
        "The same, over `hasty` or `camper`", _TIMES, _ashore_over("hasty", "camper"), least=1.1
    ),
    Target("The same, over `plodder`", _TIMES, _ashore_over("plodder"), least=1.5),
    Target(
        "Its sinkings near the landing",
        _SHARE,
        _share("sunk_near", "sunk", "island:expert"),
        most=0.45,
    ),
    Target("Safe cells open on leaving, but for Sweeps, median", _SHARE, _left_open, most=0.7),
    Target("Moves made in the storm", _SHARE, _share("in_storm", "moves"), under=0.03),
    Target("Moves that are fires", _SHARE, _share("fires", "moves"), least=0.1, most=0.35),
    Target("Moves that are insights", _SHARE, _share("insights", "moves"), least=0.25),
    Target("Foes sunk", _SHARE, _share("sunk", "foes"), least=0.75),
    Target("Mean moves in a won voyage", _NUMBER, _moves, most=260),
    Target("Median score over quota, third sea", _TIMES, _over_quota, most=5),
    Target("Median coins left at a win", _NUMBER, _coins_left, under=60),
    Target("`expert` wins", _SHARE, _wins("expert"), least=0.95),
    Target("`expert` wins at the top", _SHARE, _wins("top:expert"), least=0.2, most=0.5),
    Target("`casual` wins", _SHARE, _wins("casual"), least=0.3, most=0.55),
    *(
        Target(f"`{name}` wins at the top", _SHARE, _wins(f"top:{name}"), under=0.1)
        for name in ("drifter", "plodder", "miser", "deserter")
    ),
    Target("Builds that win at the top", _NUMBER, lambda it: sum(map(bool, _builds(it))), least=8),
    Target(
        "The weakest build's wins, over the best's",
        _SHARE,
        lambda it: _ratio(min(_builds(it)), max(_builds(it))),
        least=0.5,
    ),
    Target("The strongest common relic", _TIMES, _strongest_relic, most=2.5),
    Target("Forced guesses, in all rows", _NUMBER, _forced_guesses, most=0),
    Target(
        "A move with its grade, foes, relics and save, 95th percentile",
        "{:.1f} ms",
        lambda it: _time(it.dig_seconds, 95),
        most=16,
    ),
    Target("Dealing and landing, median", _MS, lambda it: _time(it.dealing_seconds, 50), most=150),
    Target("The same, 99th percentile", _MS, lambda it: _time(it.dealing_seconds, 99), most=1000),
    Target(
        "CPU for an `expert`'s voyage with its dealing, mean",
        "{:.1f} s",
        lambda it: _ratio(sum(it.voyage_seconds), len(it.voyage_seconds)),
        most=9.2,
    ),
    Target(
        "The same, 95th percentile",
        "{:.1f} s",
        lambda it: _time(it.voyage_seconds, 95) / 1000,
        most=11.8,
    ),
)
