"""The pages of the logbook that are worked out from the profile."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from textual.content import Content

from roguesweeper.campaign.profile import TOTAL_NAMES, PastVoyage, Profile
from roguesweeper.engine.english import counted
from roguesweeper.packs.problems import printable
from roguesweeper.storage.saves import local_time
from roguesweeper.ui.widgets.typeset import joined, muted, paragraphs, spread

_COLUMN = 19
_LONGEST_BAR = 16


class Sample(NamedTuple):
    """Voyages to draw statistics from."""

    title: str
    voyages: int
    wins: int
    pearls: int
    totals: Mapping[str, int]
    logged: Sequence[PastVoyage]
    """Those of them that the logbook still holds in full."""
    remark: str = ""

    @classmethod
    def of(cls, title: str, logged: Sequence[PastVoyage]) -> "Sample":
        totals = sum((Counter(past.totals) for past in logged), Counter[str]())
        wins, pearls = sum(past.won for past in logged), sum(past.pearls for past in logged)
        return cls(title, len(logged), wins, pearls, totals, logged)


def samples(profile: Profile) -> list[Sample]:
    """Every voyage, then those in each ship, at each rank, and the daily ones."""
    history = profile.history
    streak = f"Wins in a row: {profile.streak} now, {profile.best_streak} at best."
    lifetime = profile.voyages, profile.wins, profile.pearls_earned, profile.totals
    groups: dict[str, list[PastVoyage]] = {}
    for past in sorted(history, key=lambda past: past.ship):
        groups.setdefault(f"In the {past.ship}", []).append(past)
    for past in sorted(history, key=lambda past: past.rank):
        groups.setdefault(f"At rank {past.rank}", []).append(past)
    if daily := [past for past in history if past.daily]:
        groups["Daily voyages"] = daily
    everything = Sample("All finished", *lifetime, history, streak)
    return [everything, *(Sample.of(title, group) for title, group in groups.items())]


def sample_page(sample: Sample) -> Content:
    share = f" ({sample.wins / sample.voyages:.0%})" if sample.voyages else ""
    outcome = (
        f"{counted(sample.voyages, 'voyage(s)')}, {sample.wins} won{share}, "
        f"{counted(sample.pearls, 'pearl(s)')}."
    )
    title = Content.styled(sample.title, "bold $gold")
    heading = joined((title, outcome, muted(sample.remark)), "\n")
    return paragraphs(heading, _figures(sample.totals), _endings(sample.logged))


def _fate(past: PastVoyage) -> Content:
    if past.won:
        return Content.styled("Won", "bold $good")
    return Content.styled(f"Sunk in {past.place}", "bold $bad")


def voyage_page(past: PastVoyage) -> Content:
    earned = Content.styled(f"+{counted(past.pearls, 'pearl(s)')}", "bold $primary")
    heading = (
        joined((_fate(past), earned), "  "),
        f"{past.ship}, rank {past.rank}, {local_time(past.ended.timestamp())}",
        muted(f"Seed {printable(past.seed)}"),
        joined((Content.styled("◊", "$primary"), ", ".join(past.relics))) if past.relics else "",
    )
    return paragraphs(joined(heading, "\n"), _figures(past.totals))


def _figures(totals: Mapping[str, int]) -> Content:
    """In two columns."""
    cells = [
        spread(muted(name), Content.styled(str(totals.get(total, 0)), "bold"), _COLUMN)
        for total, name in TOTAL_NAMES.items()
    ]
    return joined((joined(cells[at : at + 2], "   ") for at in range(0, len(cells), 2)), "\n")


def _endings(logged: Sequence[PastVoyage]) -> Content:
    """A bar for each sea that has sunk a boat, in the order of sailing, and one for wins."""
    in_order = sorted(logged, key=lambda past: (past.won, past.trail[-1].sea))
    counts = Counter(None if past.won else past.place for past in in_order)
    bars = []
    for place, count in counts.items():
        bar = "▇" * -(-_LONGEST_BAR * count // max(counts.values()))
        name = spread(muted(place or "Home, and won"), "", _COLUMN - 2)
        bars.append(joined((name, Content.styled(bar, "$bad" if place else "$good"), str(count))))
    return joined((Content.styled("Where they ended", "bold"), *bars), "\n") if bars else Content()
