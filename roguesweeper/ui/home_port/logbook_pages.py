"""The pages of the logbook that are worked out from the profile."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from textual.content import Content

from roguesweeper.campaign.past_voyage import PastVoyage
from roguesweeper.campaign.profile import Profile
from roguesweeper.campaign.result_text import assists_line, kind_of, reach_line
from roguesweeper.campaign.voyage_words import mods_line
from roguesweeper.engine.english import counted, sentence
from roguesweeper.packs.models.content import Content as Packs
from roguesweeper.packs.problems import printable
from roguesweeper.solver.grading.grades import InsightPattern
from roguesweeper.storage.saves import local_time
from roguesweeper.ui.run import results
from roguesweeper.ui.widgets.typeset import joined, muted, paragraphs, spread

_COLUMN = 19
_WIDTH = 42
_LONGEST_BAR = 16


class Sample(NamedTuple):
    """Voyages to draw statistics from."""

    title: str
    voyages: int
    wins: int
    pearls: int
    totals: Mapping[str, int]
    best_score: int
    best_island_score: int
    best_chain: int
    patterns: Mapping[InsightPattern, int]
    logged: Sequence[PastVoyage]
    """Those of them that the logbook still holds in full."""
    remark: str = ""

    @classmethod
    def of(cls, title: str, logged: Sequence[PastVoyage]) -> "Sample":
        totals = sum((Counter(past.totals) for past in logged), Counter[str]())
        wins, pearls = sum(past.won for past in logged), sum(past.pearls for past in logged)
        patterns = sum((Counter(past.patterns) for past in logged), Counter[InsightPattern]())
        best = max(past.score for past in logged)
        best_island = max((it.score for past in logged for it in past.islands), default=0)
        bests = best, best_island, max(past.best_chain for past in logged)
        return cls(title, len(logged), wins, pearls, totals, *bests, patterns, logged)


def samples(profile: Profile) -> list[Sample]:
    """Every voyage, then those in each ship, at each rank, and the daily ones."""
    history = [past for past in profile.history if not past.practice]
    streak = f"Wins in a row: {profile.streak} now, {profile.best_streak} at best."
    lifetime = profile.voyages, profile.wins, profile.pearls_earned, profile.totals
    scores = profile.best_score, profile.best_island_score, profile.best_chain, profile.patterns
    groups: dict[str, list[PastVoyage]] = {}
    for past in sorted(history, key=lambda past: past.ship):
        groups.setdefault(f"In the {past.ship}", []).append(past)
    for past in sorted(history, key=lambda past: past.rank):
        groups.setdefault(f"At rank {past.rank}", []).append(past)
    if daily := [past for past in history if past.daily]:
        groups["Daily voyages"] = daily
    everything = Sample("All finished", *lifetime, *scores, history, streak)
    return [everything, *(Sample.of(title, group) for title, group in groups.items())]


def sample_page(sample: Sample) -> Content:
    share = f" ({sample.wins / sample.voyages:.0%})" if sample.voyages else ""
    outcome = (
        f"{counted(sample.voyages, 'voyage(s)')}, {sample.wins} won{share}, "
        f"{counted(sample.pearls, 'pearl(s)')}."
    )
    title = Content.styled(sample.title, "bold $gold")
    heading = joined((title, outcome, muted(sample.remark)), "\n")
    scores = (
        results.score_line("Best voyage", sample.best_score),
        results.score_line("Best island", sample.best_island_score),
        _chain_line(sample.best_chain),
        results.patterns_found(sample.patterns),
    )
    bests = joined(scores, "\n") if sample.best_score else ""
    return paragraphs(heading, bests, _figures(sample.totals), _endings(sample.logged))


def bests_page(content: Packs, profile: Profile) -> Content:
    """Each ship's highest win and best score, over full voyages."""
    rows = [spread(muted("Ship".ljust(_COLUMN) + "Won at"), muted("Best score"), _WIDTH)]
    for name, ship in content.ships.items():
        best = profile.best_with(name)
        won = muted("-") if best.rank is None else Content.styled(f"rank {best.rank}", "$good")
        score = Content.styled(results.figure(best.score, 13), "bold $gold") if best.score else "-"
        rows.append(spread(spread(ship.name, "", _COLUMN) + won, score, _WIDTH))
    beaten = len(content.challenges.keys() & profile.challenges)
    others = (
        f"Challenges beaten: {beaten} of {len(content.challenges)}",
        f"Farthest into the open sea: {counted(profile.best_reach, 'island(s)')}",
        f"Longest chain: {counted(profile.best_chain, 'mine(s)')}",
    )
    title = Content.styled("Each ship's best", "bold $gold")
    return paragraphs(title, joined(rows, "\n"), joined(others, "\n"))


def _fate(past: PastVoyage) -> Content:
    if past.won:
        return Content.styled("Won", "bold $good")
    return Content.styled(f"Sunk in {past.place}", "bold $bad")


def voyage_page(past: PastVoyage) -> Content:
    earned = Content.styled(f"+{counted(past.pearls, 'pearl(s)')}", "bold $primary")
    heading = (
        joined((_fate(past), earned), "  "),
        f"{past.ship}, rank {past.rank}, {local_time(past.ended.timestamp())}",
        sentence(kind) if (kind := kind_of(past)) else "",
        reach_line(past),
        muted(assists_line(past.assists)),
        muted(f"Seed {printable(past.seed)}"),
        muted(mods_line(past.mods)),
        Content.styled(f"Unlocked: {', '.join(past.opened)}", "$good") if past.opened else "",
        joined((Content.styled("◊", "$primary"), ", ".join(past.relics))) if past.relics else "",
    )
    if not past.score:
        return paragraphs(joined(heading, "\n"), _figures(past.totals))
    scores = (
        results.score_line("Score", past.score),
        results.best_island_line(past.islands),
        _chain_line(past.best_chain),
        results.patterns_found(past.patterns),
    )
    islands = results.islands_table(past.islands, _WIDTH)
    parts = (joined(lines, "\n") for lines in (heading, scores, islands))
    return paragraphs(*parts, _figures(past.totals))


def _chain_line(mines: int) -> Content:
    return results.score_line("Best chain", mines) if mines else Content()


def _figures(totals: Mapping[str, int]) -> Content:
    return joined(results.totals_table(totals, _WIDTH, columns=2), "\n")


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
