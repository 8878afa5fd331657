"""What outlasts a voyage: pearls, unlocks, ranks and the logbook."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Literal

from pydantic import StrictStr

from roguesweeper.campaign.daily import is_daily_seed
from roguesweeper.campaign.past_voyage import PastVoyage, SavedTotals
from roguesweeper.campaign.saved_types import BigAmount, EntryName, Index, Points, RunId
from roguesweeper.campaign.setting_out import opening
from roguesweeper.campaign.sightings import Sightings
from roguesweeper.campaign.state import Status, VoyageView
from roguesweeper.engine.english import counted
from roguesweeper.engine.errors import BadInput, Refused
from roguesweeper.engine.figures import in_full
from roguesweeper.packs.fields import Id
from roguesweeper.packs.models.content import Content
from roguesweeper.packs.models.unlocks import Achievement, Unlock
from roguesweeper.solver.grading.grades import InsightPattern

Shelf = Literal["ships", "relics"]
"""The tables of the content from which the harbour sells."""
SHELVES: tuple[Shelf, ...] = ("ships", "relics")

HISTORY_LENGTH = 100
"""How many voyages the logbook keeps in full. Statistics count them all."""


@dataclass(frozen=True)
class ShipBest:
    score: Points = 0
    rank: Index | None = None
    """The highest at which it has won a full voyage."""

    def after(self, past: PastVoyage) -> "ShipBest":
        rank = max(self.rank or 0, past.rank) if past.won else self.rank
        return ShipBest(max(self.score, past.score), rank)


@dataclass(frozen=True)
class Profile:
    pearls: BigAmount = 0
    rank: Index = 0
    """The highest rank that is open."""
    unlocked: tuple[EntryName, ...] = ()
    """As "ships.cutter". Those that no loaded pack has are kept, for their mod may come back."""
    met: tuple[EntryName, ...] = ()
    """Each mine, foe, rule, relic and tool seen on any voyage, as "mines.keg"."""
    voyages: BigAmount = 0
    wins: BigAmount = 0
    streak: BigAmount = 0
    """Wins in a row of full voyages, up to the last voyage."""
    best_streak: BigAmount = 0
    pearls_earned: BigAmount = 0
    totals: SavedTotals = field(default_factory=dict)
    best_score: Points = 0
    best_island_score: Points = 0
    best_chain: BigAmount = 0
    patterns: Mapping[InsightPattern, BigAmount] = field(default_factory=dict)
    """How many insights of each pattern were found, over all voyages."""
    sightings: tuple[Sightings, ...] = ()
    """The patterns that were there and were found, voyage by voyage, oldest first."""
    history: tuple[PastVoyage, ...] = ()
    """The latest voyages, oldest first."""
    paid: tuple[RunId, ...] = ()
    """The id of every run that has had its pearls."""
    ships: Mapping[Id, ShipBest] = field(default_factory=dict)
    """By id, over full voyages."""
    challenges: Mapping[Id, Points] = field(default_factory=dict)
    """The best score of each that has been beaten."""
    best_reach: BigAmount = 0
    dailies: Mapping[StrictStr, RunId] = field(default_factory=dict)
    """For each daily seed, the id of the first run that sailed it."""
    last_opening: tuple[Id, ...] = ()
    """The islands at the first step of the latest voyage."""
    assists: tuple[Id, ...] = ()
    """Those that are switched on for new voyages."""
    lessons: tuple[Id, ...] = ()
    """Those that have been finished."""
    drills: Mapping[StrictStr, BigAmount] = field(default_factory=dict)
    """The longest streak at each topic, by its key, as "patterns.1-2-1"."""
    puzzles: Mapping[Id, Index] = field(default_factory=dict)
    """The fewest moves in which each has been solved."""

    def has(self, content: Content, shelf: Shelf, entry: str) -> bool:
        if f"{shelf}.{entry}" in self.unlocked:
            return True
        deed = deed_for(content, shelf, entry)
        return self.progress(deed) >= deed.at_least if deed else not price(content, shelf, entry)

    def progress(self, deed: Unlock) -> int:
        if deed.pattern:
            return self.patterns.get(deed.pattern, 0)
        counts = {
            Achievement.WINS: self.wins,
            Achievement.RANK: self.rank,
            Achievement.CHALLENGES: len(self.challenges),
            Achievement.ISLAND_SCORE: self.best_island_score,
            Achievement.VOYAGE_SCORE: self.best_score,
            Achievement.REACH: self.best_reach,
            Achievement.CHAIN: self.best_chain,
        }
        return counts.get(deed.deed, self.totals.get(deed.deed, 0))

    def best_with(self, ship: str) -> ShipBest:
        return self.ships.get(ship, ShipBest())

    def past(self, run: str) -> PastVoyage | None:
        return next((past for past in self.history if past.run == run), None)

    def has_tried(self, seed: str) -> bool:
        """Whether another attempt at that daily voyage would be practice."""
        return seed in self.dailies or any(past.seed == seed for past in self.history)

    def assists_in(self, content: Content) -> tuple[str, ...]:
        return tuple(assist for assist in content.assists if assist in self.assists)

    def switching(self, assist: str) -> "Profile":
        return replace(self, assists=tuple(sorted({*self.assists} ^ {assist})))

    def solving(self, puzzle: str, moves: int) -> "Profile":
        fewest = min(moves, self.puzzles.get(puzzle, moves))
        return replace(self, puzzles={**self.puzzles, puzzle: fewest})

    def finishing(self, lesson: str) -> "Profile":
        return replace(self, lessons=tuple(dict.fromkeys((*self.lessons, lesson))))

    def locked(self, content: Content, shelf: Shelf) -> list[str]:
        return [entry for entry in getattr(content, shelf) if not self.has(content, shelf, entry)]

    def check_open(self, content: Content, ship: str | None, rank: int) -> None:
        """Raises `BadInput` for a ship or a rank that exists but has not been earned."""
        if ship in content.ships and not self.has(content, "ships", ship):
            raise BadInput(f"the ship {ship!r} is locked; {self.ways_to(content, 'ships', ship)}")
        if self.rank < rank <= content.top_rank:
            raise BadInput(f"rank {rank} is locked; win a voyage at rank {rank - 1} to open it")

    def ways_to(self, content: Content, shelf: Shelf, entry: str) -> str:
        """What would unlock the entry, and how near that is."""
        ways = []
        if asked := price(content, shelf, entry):
            ways.append(
                f"the harbour asks {counted(asked, 'pearl(s)')}, and you have {self.pearls}"
            )
        if deed := deed_for(content, shelf, entry):
            ways.append(f"{deed.describe()} ({in_full(self.progress(deed))} so far)")
        return "; or ".join(ways)

    def buying(self, content: Content, shelf: Shelf, entry: str) -> "Profile":
        asked = price(content, shelf, entry)
        if self.has(content, shelf, entry):
            raise Refused("You already have that.")
        if not asked:
            raise Refused("That is not for sale; only its deed opens it.")
        if asked > self.pearls:
            raise Refused(f"That costs {counted(asked, 'pearl(s)')}, and you have {self.pearls}.")
        unlocked = (*self.unlocked, f"{shelf}.{entry}")
        return replace(self, pearls=self.pearls - asked, unlocked=unlocked)

    def meeting(self, names: Iterable[str]) -> "Profile":
        return replace(self, met=tuple(dict.fromkeys((*self.met, *names))))

    def recording(self, run: str, view: VoyageView, now: datetime) -> "Profile":
        """With what the run has met and, if it is over, its pearls. Twice is the same as once."""
        profile = self.meeting(view.record.met)
        if not view.actions:
            profile = replace(profile, last_opening=opening(view.charts))
        # Sailing the seed as an ordinary voyage shows the same islands, so that is an attempt too.
        if is_daily_seed(view.seed) and not self.has_tried(view.seed):
            profile = replace(profile, dailies={**self.dailies, view.seed: run})
        if view.status is Status.SAILING and not view.is_won:
            return profile
        if view.daily and profile.dailies.get(view.seed, run) != run:
            view = replace(view, mode=replace(view.mode, practice=True))
        past = replace(PastVoyage.of(view, now), run=run)
        if run not in self.paid:
            profile = profile._paying(run, view, past)
        elif not view.mode.open_sea:
            return profile
        if past.reach is not None:
            profile = profile._reaching(run, past.reach, counts=not past.practice)
        return profile._opening(run, view.content, before=self)

    def _paying(self, run: str, view: VoyageView, past: PastVoyage) -> "Profile":
        profile, challenge = self, view.mode.challenge
        if challenge and past.won:
            if challenge not in self.challenges:
                past = replace(past, pearls=past.pearls + view.content.challenges[challenge].pearls)
            best = max(past.score, self.challenges.get(challenge, 0))
            profile = replace(profile, challenges={**self.challenges, challenge: best})
        if view.mode.is_ranked:
            profile = profile._ranking(view, past)
            past = replace(past, rank_opened=profile.rank if profile.rank > self.rank else None)
        if not past.practice:
            profile = profile._counting(past)
        history = (*self.history, past)[-HISTORY_LENGTH:]
        return replace(profile, history=history, paid=(*self.paid, run))

    def _ranking(self, view: VoyageView, past: PastVoyage) -> "Profile":
        streak = self.streak + 1 if past.won else 0
        return replace(
            self,
            rank=max(self.rank, min(view.rank + 1, view.content.top_rank) if past.won else 0),
            streak=streak,
            best_streak=max(self.best_streak, streak),
            ships={**self.ships, view.ship: self.best_with(view.ship).after(past)},
        )

    def _counting(self, past: PastVoyage) -> "Profile":
        return replace(
            self,
            pearls=self.pearls + past.pearls,
            voyages=self.voyages + 1,
            wins=self.wins + past.won,
            pearls_earned=self.pearls_earned + past.pearls,
            totals=dict(Counter(self.totals) + Counter(past.totals)),
            best_score=max(self.best_score, past.score),
            best_island_score=max([self.best_island_score, *(it.score for it in past.islands)]),
            best_chain=max(self.best_chain, past.best_chain),
            patterns=dict(Counter(self.patterns) + Counter(past.patterns)),
        )

    def _reaching(self, run: str, reach: int, counts: bool) -> "Profile":
        history = tuple(
            replace(past, reach=max(reach, past.reach or 0)) if past.run == run else past
            for past in self.history
        )
        return replace(
            self, history=history, best_reach=max(self.best_reach, reach if counts else 0)
        )

    def _opening(self, run: str, content: Content, before: "Profile") -> "Profile":
        """What a deed has opened is written down, so that it stays open if the deed is changed."""
        earned = [
            (shelf, entry)
            for shelf in SHELVES
            for entry in before.locked(content, shelf)
            if self.has(content, shelf, entry)
        ]
        names = tuple(content.name_of(*entry) for entry in earned)
        history = tuple(
            replace(past, opened=past.opened + names) if past.run == run else past
            for past in self.history
        )
        return replace(self, history=history, unlocked=(*self.unlocked, *map(".".join, earned)))


def deed_for(content: Content, shelf: Shelf, entry: str) -> Unlock | None:
    if shelf == "relics":
        return content.relics[entry].unlock
    return None if entry == content.voyage.ship else content.ships[entry].unlock


def price(content: Content, shelf: Shelf, entry: str) -> int:
    """In pearls. The default ship is always free, or a mod could leave no way to sail."""
    if shelf == "relics":
        return content.relics[entry].pearls
    return 0 if entry == content.voyage.ship else content.ships[entry].pearls
