"""What outlasts a voyage: pearls, unlocks, ranks and the logbook."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from typing import Literal

from roguesweeper.campaign.score import IslandResult, best_of, voyage_score
from roguesweeper.campaign.sightings import Sightings
from roguesweeper.campaign.state import Status, Total, VoyageView, Waypoint
from roguesweeper.campaign.voyage import pearls_earned
from roguesweeper.engine.english import counted, listed
from roguesweeper.engine.errors import BadInput, Refused
from roguesweeper.engine.figures import in_full, in_short
from roguesweeper.packs.models.content import Content
from roguesweeper.packs.problems import printable
from roguesweeper.solver.grading.grades import InsightPattern

Shelf = Literal["ships", "relics"]
"""The tables of the content from which the harbour sells."""

HISTORY_LENGTH = 100
"""How many voyages the logbook keeps in full. Statistics count them all."""

TOTAL_NAMES = {
    Total.ISLANDS: "Islands",
    Total.GOALS: "Goals met",
    Total.BOSSES: "Bosses beaten",
    Total.DIGS: "Digs",
    Total.INSIGHTS: "Insights",
    Total.LUCKY: "Lucky digs",
    Total.HITS: "Mines hit",
    Total.CHESTS: "Chests",
    Total.COINS: "Coins earned",
    Total.WAVES: "Waves taken",
    Total.BOUNTIES: "Bounties",
    Total.CLEARS: "Full clears",
    Total.TOOL_USES: "Tools used",
    Total.HINTS: "Hints",
}
_SHARED_DIGITS = 15
"""A shared score is exact up to so many."""


@dataclass(frozen=True)
class PastVoyage:
    """Holds names rather than ids, so that it still reads after its mod has gone."""

    ended: datetime
    seed: str
    ship: str
    rank: int
    daily: bool
    won: bool
    place: str
    """The sea in which it ended."""
    pearls: int
    relics: tuple[str, ...]
    totals: Mapping[str, int]
    trail: tuple[Waypoint, ...]
    islands: tuple[IslandResult, ...] = ()
    patterns: Mapping[InsightPattern, int] = field(default_factory=dict)
    mods: tuple[str, ...] = ()
    """Each as its name and version."""
    run: str | None = None
    """The id by which its review is found."""

    @property
    def score(self) -> int:
        return voyage_score(self.islands)

    @property
    def best_island(self) -> IslandResult | None:
        return best_of(self.islands)

    @classmethod
    def of(cls, view: VoyageView, ended: datetime) -> "PastVoyage":
        content = view.content
        return cls(
            ended=ended,
            seed=view.seed,
            ship=content.name_of("ships", view.ship),
            rank=view.rank,
            daily=view.daily,
            won=view.status is Status.WON,
            place=sea_name(view),
            pearls=pearls_earned(view),
            relics=tuple(content.name_of("relics", relic) for relic in view.relics),
            totals={total.value: number for total, number in view.record.totals.items()},
            trail=view.record.trail,
            islands=view.record.islands,
            patterns=view.record.patterns,
            mods=tuple(map(str, view.mods)),
        )


@dataclass(frozen=True)
class Profile:
    pearls: int = 0
    rank: int = 0
    """The highest rank that is open."""
    unlocked: tuple[str, ...] = ()
    """As "ships.cutter". Those that no loaded pack has are kept, for their mod may come back."""
    met: tuple[str, ...] = ()
    """Each mine, rule, relic and tool seen on any voyage, as "mines.keg"."""
    voyages: int = 0
    wins: int = 0
    streak: int = 0
    """Wins in a row, up to the last voyage."""
    best_streak: int = 0
    pearls_earned: int = 0
    totals: Mapping[str, int] = field(default_factory=dict)
    best_score: int = 0
    best_island_score: int = 0
    patterns: Mapping[InsightPattern, int] = field(default_factory=dict)
    """How many insights of each pattern were found, over all voyages."""
    sightings: tuple[Sightings, ...] = ()
    """The patterns that were there and were found, voyage by voyage, oldest first."""
    history: tuple[PastVoyage, ...] = ()
    """The latest voyages, oldest first."""
    paid: tuple[str, ...] = ()
    """The id of every run that has had its pearls."""

    def has(self, content: Content, shelf: Shelf, entry: str) -> bool:
        return not price(content, shelf, entry) or f"{shelf}.{entry}" in self.unlocked

    def locked(self, content: Content, shelf: Shelf) -> list[str]:
        return [entry for entry in getattr(content, shelf) if not self.has(content, shelf, entry)]

    def check_open(self, content: Content, ship: str | None, rank: int) -> None:
        """Raises `BadInput` for a ship or a rank that exists but has not been earned."""
        if ship in content.ships and not self.has(content, "ships", ship):
            asked = counted(price(content, "ships", ship), "pearl(s)")
            raise BadInput(
                f"the ship {ship!r} is locked; the harbour asks {asked}, and you have {self.pearls}"
            )
        if self.rank < rank <= content.top_rank:
            raise BadInput(f"rank {rank} is locked; win a voyage at rank {rank - 1} to open it")

    def buying(self, content: Content, shelf: Shelf, entry: str) -> "Profile":
        asked = price(content, shelf, entry)
        if self.has(content, shelf, entry):
            raise Refused("You already have that.")
        if asked > self.pearls:
            raise Refused(f"That costs {counted(asked, 'pearl(s)')}, and you have {self.pearls}.")
        unlocked = (*self.unlocked, f"{shelf}.{entry}")
        return replace(self, pearls=self.pearls - asked, unlocked=unlocked)

    def meeting(self, names: Iterable[str]) -> "Profile":
        return replace(self, met=tuple(dict.fromkeys((*self.met, *names))))

    def recording(self, run: str, view: VoyageView, now: datetime) -> "Profile":
        """With what the run has met and, if it is over, its pearls. Twice is the same as once."""
        profile = self.meeting(view.record.met)
        if view.status is Status.SAILING or run in self.paid:
            return profile
        past = replace(PastVoyage.of(view, now), run=run)
        streak = self.streak + 1 if past.won else 0
        opened = min(view.rank + 1, view.content.top_rank) if past.won else 0
        return replace(
            profile,
            pearls=self.pearls + past.pearls,
            rank=max(self.rank, opened),
            voyages=self.voyages + 1,
            wins=self.wins + past.won,
            streak=streak,
            best_streak=max(self.best_streak, streak),
            pearls_earned=self.pearls_earned + past.pearls,
            totals=dict(Counter(self.totals) + Counter(past.totals)),
            best_score=max(self.best_score, past.score),
            best_island_score=max([self.best_island_score, *(it.score for it in past.islands)]),
            patterns=dict(Counter(self.patterns) + Counter(past.patterns)),
            history=(*self.history, past)[-HISTORY_LENGTH:],
            paid=(*self.paid, run),
        )


def price(content: Content, shelf: Shelf, entry: str) -> int:
    """In pearls. The default ship is always free, or a mod could leave no way to sail."""
    if shelf == "relics":
        return content.relics[entry].pearls
    return 0 if entry == content.voyage.ship else content.ships[entry].pearls


def sea_name(view: VoyageView) -> str:
    return view.content.name_of("seas", view.content.voyage.seas[view.sea])


def whereabouts(view: VoyageView) -> str:
    """Such as "ashore at Sandbar, in The Shallows"."""
    stop, sea = view.stop, sea_name(view)
    if view.status is Status.WON:
        return f"home from {sea}"
    if stop and view.visit:
        doing = "sunk" if view.status is Status.SUNK else "ashore"
        return f"{doing} at {stop.template(view.content).name}, in {sea}"
    if stop and view.port:
        return f"in port at {stop.entry}, in {sea}"
    if view.event:
        return f"at {view.content.name_of('events', view.event)}, in {sea}"
    return f"on the chart of {sea}"


def daily_seed(day: date) -> str:
    """`day` is the date in UTC, so that everyone sails the same voyage at the same time."""
    return f"daily-{day.isoformat()}"


def share_text(voyage: VoyageView | PastVoyage) -> str:
    """A finished voyage in a few lines, to paste to a friend."""
    past = voyage if isinstance(voyage, PastVoyage) else PastVoyage.of(voyage, datetime.min)
    found = (Total.INSIGHTS, "insight(s)") if past.score else (Total.CHESTS, "chest(s)")
    tallies = ((Total.ISLANDS, "island(s)"), found, (Total.HITS, "hit(s)"))
    result, best = "won" if past.won else f"sunk in {past.place}", past.best_island
    lines = (
        f"Roguesweeper{' daily' if past.daily else ''}: {result}",
        f"Score {_shared(past.score)}; best island {_shared(best.score)}" if best else "",
        f"{past.ship}, rank {past.rank}: "
        + listed(counted(past.totals.get(total, 0), noun) for total, noun in tallies),
        patterns_line(past.patterns),
        f"Hull {hull_line(past.trail)}",
        mods_line(past.mods),
        f"Seed: {printable(past.seed)}",
    )
    return "\n".join(filter(None, lines))


def _shared(score: int) -> str:
    return in_full(score) if score < 10**_SHARED_DIGITS else in_short(score)


def mods_line(mods: Iterable[object]) -> str:
    """Nothing for a voyage without mods."""
    names = ", ".join(map(str, mods))
    return f"Mods: {names}" if names else ""


def patterns_line(patterns: Mapping[InsightPattern, int]) -> str:
    """The most often found first."""
    return ", ".join(f"{it.label} ×{count}" for it, count in Counter(patterns).most_common())


def shown_totals(totals: Mapping[str, int]) -> dict[str, int]:
    """By name, without those that these voyages cannot have had."""
    idle = {Total.BOUNTIES} if not totals.get(Total.BOUNTIES) else set()
    if not (totals.get(Total.INSIGHTS) or totals.get(Total.LUCKY)):
        idle |= {Total.INSIGHTS, Total.LUCKY}
    return {name: totals.get(it, 0) for it, name in TOTAL_NAMES.items() if it not in idle}


def hull_line(trail: tuple[Waypoint, ...]) -> str:
    """The hull after each stop as a bar, with a space between seas."""
    bars, top = "✗▁▂▃▄▅▆▇█", max((waypoint.hull for waypoint in trail), default=0) or 1
    seas: dict[int, str] = {}
    for waypoint in trail:
        seas[waypoint.sea] = seas.get(waypoint.sea, "") + bars[-(-8 * waypoint.hull // top)]
    return " ".join(seas.values())
