"""The targets of balance and speed, and how each is read off the rows that were sailed."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from math import inf
from statistics import fmean
from time import process_time
from typing import NamedTuple

from benchmarks import report
from benchmarks.scripts import scratch_home
from roguesweeper.campaign.actions import Travel
from roguesweeper.campaign.state import Status, Total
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
                if isinstance(action, Dig):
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


def _insight_share(measured: Measured) -> float:
    totals = measured["expert"].totals
    return _ratio(totals[Total.INSIGHTS], totals[Total.DIGS])


def _digs(measured: Measured) -> float:
    return fmean(sum(stop.moves for stop in outcome.stops) for outcome in _won(measured))


def _over_plodder(measured: Measured) -> float:
    return _ratio(*(percentile(measured[name].scores, 50) for name in ("expert", "plodder")))


def _spread(measured: Measured) -> float:
    scores = [outcome.score for outcome in _won(measured)]
    return _ratio(percentile(scores, 90), percentile(scores, 10))


def _growth(measured: Measured) -> float:
    stops = [it.result for it in measured["expert"].stops]
    return _ratio(*(percentile([it.score for it in stops if it.sea == sea], 50) for sea in (2, 0)))


def _coins_left(measured: Measured) -> float:
    return percentile([outcome.coins_left for outcome in _won(measured)], 50)


def _hull_away_from_bosses(measured: Measured) -> float:
    stops = [it.result for it in measured["top:expert"].stops]
    return _ratio(
        sum(it.hull_lost for it in stops if not it.boss), sum(it.hull_lost for it in stops)
    )


def _lead_over(name: str) -> Callable[[Measured], float]:
    return lambda measured: _wins(name)(measured) - _wins("top:expert")(measured)


def _builds(measured: Measured) -> list[int]:
    if not (wins := [it.wins for name, it in measured.rows.items() if name.startswith("build:")]):
        raise NotMeasured
    return wins


def _commonest_relic(measured: Measured) -> float:
    """The ship's own are no choice of the captain's, and are left out."""
    content, top = base_content(), measured["top:expert"]
    own = content.ships[content.voyage.ship].relics
    held = (wins for relic, wins in top.held_at_wins.items() if relic not in own)
    return _ratio(max(held, default=0), top.wins)


def _forced_guesses(measured: Measured) -> float:
    if not measured.rows:
        raise NotMeasured
    return measured.overall.forced_guesses


def _time(seconds: list[float], percent: int) -> float:
    if not seconds:
        raise NotMeasured
    return 1000 * report.percentile(seconds, percent)


_SHARE, _TIMES, _NUMBER, _MS = "{:.1%}", "{:.1f}x", "{:.0f}", "{:.0f} ms"
TARGETS = (
    Target("Digs that are insights", _SHARE, _insight_share, least=0.25),
    Target("Mean digs in a won voyage", _NUMBER, _digs, most=260),
    Target("Median score against the `plodder`'s", _TIMES, _over_plodder, least=3),
    Target("Score of won voyages, 90th over 10th percentile", _TIMES, _spread, least=5),
    Target("Median island score, third sea over first", _TIMES, _growth, least=8),
    Target("Median coins left at a win", _NUMBER, _coins_left, under=60),
    Target("Hull lost away from bosses, at the top", _SHARE, _hull_away_from_bosses, least=0.3),
    Target("`expert` wins", _SHARE, _wins("expert"), least=0.95),
    Target("`expert` wins at the top", _SHARE, _wins("top:expert"), least=0.2, most=0.5),
    Target("`plodder` wins", _SHARE, _wins("plodder"), least=0.7),
    Target("`plodder` wins at the top", _SHARE, _wins("top:plodder"), under=0.05),
    Target("`novice` wins", _SHARE, _wins("novice"), least=0.35, most=0.6),
    *(
        Target(f"`{name}` wins at the top, less `expert`'s", _SHARE, _lead_over(row), under=0)
        for name in ("gambler", "miser", "deserter")
        for row in [f"top:{name}"]
    ),
    Target("`miser` wins at the top", _SHARE, _wins("top:miser"), under=0.05),
    Target("`deserter` wins at the top", _SHARE, _wins("top:deserter"), under=0.05),
    Target("Builds that win at the top", _NUMBER, lambda it: sum(map(bool, _builds(it))), least=8),
    Target(
        "The weakest build's wins, over the best's",
        _SHARE,
        lambda it: _ratio(min(_builds(it)), max(_builds(it))),
        least=0.5,
    ),
    Target("Wins at the top that hold the commonest relic", _SHARE, _commonest_relic, most=0.4),
    Target("Forced guesses, in all rows", _NUMBER, _forced_guesses, most=0),
    Target(
        "A dig with its grade, relics and save, 95th percentile",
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
        most=4,
    ),
    Target(
        "The same, 95th percentile",
        "{:.1f} s",
        lambda it: _time(it.voyage_seconds, 95) / 1000,
        most=4,
    ),
)
