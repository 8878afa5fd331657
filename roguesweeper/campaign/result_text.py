"""A finished voyage in a few lines, to paste to a friend. It names no island, mine or relic."""

from collections.abc import Sequence
from datetime import datetime
from itertools import groupby

from roguesweeper.campaign.daily import DAILY
from roguesweeper.campaign.past_voyage import PastVoyage
from roguesweeper.campaign.record import Total, Waypoint
from roguesweeper.campaign.score import IslandResult
from roguesweeper.campaign.state import VoyageView
from roguesweeper.campaign.voyage_words import mods_line, patterns_line
from roguesweeper.engine.english import counted, listed
from roguesweeper.engine.figures import in_full, in_short
from roguesweeper.packs.problems import printable

MARKS = "★ twice the quota, ● the quota, ○ short of it, ✗ sunk"
_SHARED_DIGITS = 15
"""A shared score is exact up to so many."""


def share_text(voyage: VoyageView | PastVoyage) -> str:
    past = voyage if isinstance(voyage, PastVoyage) else PastVoyage.of(voyage, datetime.min)
    found = (Total.INSIGHTS, "insight(s)") if past.score else (Total.CHESTS, "chest(s)")
    tallies = ((Total.ISLANDS, "island(s)"), found, (Total.HITS, "hit(s)"))
    result, best = "won" if past.won else f"sunk in {past.place}", past.best_island
    marks = marks_line(past.islands, past.won) if any(it.quota for it in past.islands) else ""
    lines = (
        f"{' '.join(filter(None, ('Roguesweeper', kind_of(past))))}: {result}",
        f"Score {_shared(past.score)}; best island {_shared(best.score)}" if best else "",
        "Score 0" if marks and not best else "",
        f"Islands {marks}" if marks else "",
        reach_line(past),
        f"{past.ship}, rank {past.rank}: "
        + listed(counted(past.totals.get(total, 0), noun) for total, noun in tallies),
        assists_line(past.assists),
        # Everyone sails the daily islands, so their patterns would be a clue.
        "" if past.daily else patterns_line(past.patterns),
        "" if marks else f"Hull {hull_line(past.trail)}",
        mods_line(past.mods),
        "" if past.daily else f"Seed: {printable(past.seed)}",
    )
    return "\n".join(filter(None, lines))


def kind_of(past: PastVoyage) -> str:
    """Nothing for a full voyage."""
    if past.daily:
        day = printable(past.seed.removeprefix(DAILY))
        return f"daily {day} (practice)" if past.practice else f"daily {day}"
    if past.challenge:
        return f"challenge, {past.challenge}"
    return "short voyage" if past.short else ""


def assists_line(assists: Sequence[str]) -> str:
    return f"Assists: {', '.join(assists)}" if assists else ""


def reach_line(past: PastVoyage) -> str:
    return "" if past.reach is None else f"Open sea: {counted(past.reach, 'island(s)')} passed"


def marks_line(islands: Sequence[IslandResult], won: bool) -> str:
    """One of `MARKS` for each island, with a space between seas."""
    seas = ("".join(map(_mark, group)) for _, group in groupby(islands, lambda it: it.sea))
    line = " ".join(seas)
    return line if won else f"{line[:-1]}✗"


def hull_line(trail: tuple[Waypoint, ...]) -> str:
    """The hull after each stop as a bar, with a space between seas."""
    bars, top = "✗▁▂▃▄▅▆▇█", max((waypoint.hull for waypoint in trail), default=0) or 1
    seas: dict[int, str] = {}
    for waypoint in trail:
        seas[waypoint.sea] = seas.get(waypoint.sea, "") + bars[-(-8 * waypoint.hull // top)]
    return " ".join(seas.values())


def _mark(island: IslandResult) -> str:
    if island.score < island.quota or not island.goal_met:
        return "○"
    return "★" if 0 < 2 * island.quota <= island.score else "●"


def _shared(score: int) -> str:
    return in_full(score) if score < 10**_SHARED_DIGITS else in_short(score)
