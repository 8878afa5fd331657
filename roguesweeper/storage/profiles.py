"""The profile's file. Each change rereads it under a lock, so two games can share it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

from pydantic import Field, StrictBool, StrictStr

from roguesweeper.campaign.profile import PastVoyage, Profile, ShipBest
from roguesweeper.campaign.sightings import Sightings
from roguesweeper.campaign.state import Status, Waypoint
from roguesweeper.engine.errors import BadInput
from roguesweeper.packs.fields import Id, Line, Model, Name
from roguesweeper.solver.grading.grades import InsightPattern
from roguesweeper.storage import documents, migrations
from roguesweeper.storage.bounds import within_bounds
from roguesweeper.storage.documents import ENDING, Damaged, upgraded, validated
from roguesweeper.storage.files import backup_of, remove_drafts, write_atomically
from roguesweeper.storage.home import player_folder
from roguesweeper.storage.locks import Lock
from roguesweeper.storage.runs import read_heading, run_names, run_path
from roguesweeper.storage.snapshot.models import (
    AnyText,
    EntryName,
    Index,
    Moment,
    Points,
    RunId,
    SavedResult,
    SavedWaypoint,
    Tally,
)
from roguesweeper.storage.snapshot.reading import read_snapshot
from roguesweeper.storage.snapshot.scores import read_result, result_table
from roguesweeper.storage.toml_text import Table, dump, escape, parse

_PATIENCE = 5.0
"""Seconds to wait for another game, which holds the lock only while it writes."""
_SCORES = ("best_score", "best_island_score")
_SELDOM = ("mods", "short", "practice", "assists", "opened")
"""Fields of a past voyage that are written only if they say something."""

_Totals = dict[Annotated[StrictStr, Field(pattern=r"^[a-z_]{1,40}$")], Tally]


class SavedVoyage(Model):
    ended: Moment
    seed: AnyText
    ship: Name
    rank: Index
    daily: StrictBool
    won: StrictBool
    place: Name
    pearls: Tally
    relics: tuple[Name, ...]
    totals: _Totals
    trail: Annotated[tuple[SavedWaypoint, ...], Field(min_length=1, max_length=99)]
    islands: tuple[SavedResult, ...] = ()
    patterns: dict[InsightPattern, Tally] = Field(default_factory=dict)
    mods: tuple[Line, ...] = ()
    run: RunId | None = None
    challenge: Name | None = None
    short: StrictBool = False
    practice: StrictBool = False
    assists: tuple[Name, ...] = ()
    reach: Tally | None = None
    opened: tuple[Name, ...] = ()


class SavedBest(Model):
    score: Points
    rank: Index | None = None


class SavedSightings(Model):
    run: RunId
    through: Tally
    there: dict[InsightPattern, Tally]
    found: dict[InsightPattern, Tally]


class SavedProfile(Model):
    pearls: Tally
    rank: Index
    unlocked: tuple[EntryName, ...]
    met: tuple[EntryName, ...]
    voyages: Tally
    wins: Tally
    streak: Tally
    best_streak: Tally
    pearls_earned: Tally
    totals: _Totals
    best_score: Points = "0"
    best_island_score: Points = "0"
    patterns: dict[InsightPattern, Tally] = Field(default_factory=dict)
    sightings: tuple[SavedSightings, ...] = ()
    history: tuple[SavedVoyage, ...]
    paid: tuple[RunId, ...]
    ships: dict[Id, SavedBest] = Field(default_factory=dict)
    challenges: dict[Id, Points] = Field(default_factory=dict)
    best_reach: Tally = 0
    dailies: dict[StrictStr, RunId] = Field(default_factory=dict)
    last_opening: tuple[Id, ...] = ()
    assists: tuple[Id, ...] = ()
    lessons: tuple[Id, ...] = ()
    drills: dict[StrictStr, Tally] = Field(default_factory=dict)


def profile_path() -> Path:
    return player_folder() / "profile.toml"


def load_profile() -> Profile:
    """Raises `Damaged` or `TooNew`. Pearls that a killed game left unpaid are paid now."""
    stored = _read()
    profile = _with_arrears(stored)
    if profile != stored:
        with suppress(OSError, BadInput):
            return update_profile(lambda unchanged: unchanged)
    return profile


def update_profile(change: Callable[[Profile], Profile]) -> Profile:
    """Raises as `load_profile` does, and `OSError` with the file unchanged."""
    with _lock():
        stored = _read()
        profile = change(_with_arrears(stored))
        if profile != stored:
            _write(profile)
    return profile


def create_profile() -> None:
    """Write an empty profile if there is none. Raises as `update_profile` does."""
    with _lock():
        if not profile_path().exists():
            _write(_read())


def _write(profile: Profile) -> None:
    path, text = profile_path(), profile_text(profile)
    remove_drafts(path)
    write_atomically(path, text)
    # The change has been made, so it must not be reported as failed.
    with suppress(OSError):
        write_atomically(backup_of(path), text)


def profile_text(profile: Profile) -> str:
    table = vars(profile) | {name: str(getattr(profile, name)) for name in _SCORES}
    table["sightings"] = [vars(voyage) for voyage in profile.sightings] or None
    table["drills"] = profile.drills or None
    table["ships"] = {
        ship: {"score": str(best.score), "rank": best.rank} for ship, best in profile.ships.items()
    }
    table["challenges"] = {name: str(score) for name, score in profile.challenges.items()}
    table["history"] = [_voyage_table(past) for past in profile.history]
    table = {"format": migrations.PROFILE_FORMAT, **within_bounds(SavedProfile, table)}
    return dump(table) + ENDING


def read_profile(data: bytes) -> Profile:
    return _profile(validated(SavedProfile, upgraded(parse(data), migrations.PROFILE_MIGRATIONS)))


def _profile(saved: SavedProfile) -> Profile:
    fields: Table = dict(saved) | {name: int(getattr(saved, name)) for name in _SCORES}
    fields["sightings"] = tuple(Sightings(**dict(voyage)) for voyage in saved.sightings)
    fields["ships"] = {ship: ShipBest(int(it.score), it.rank) for ship, it in saved.ships.items()}
    fields["challenges"] = {name: int(score) for name, score in saved.challenges.items()}
    return replace(Profile(**fields), history=tuple(map(_past_voyage, saved.history)))


def _voyage_table(past: PastVoyage) -> Table:
    islands = [result_table(result) for result in past.islands]
    unused = {name: None for name in _SELDOM if not getattr(past, name)}
    return asdict(past) | unused | {"seed": escape(past.seed), "islands": islands}


def _past_voyage(saved: SavedVoyage) -> PastVoyage:
    trail = tuple(Waypoint(**dict(waypoint)) for waypoint in saved.trail)
    islands = tuple(map(read_result, saved.islands))
    return replace(PastVoyage(**dict(saved)), trail=trail, islands=islands)


def _lock() -> Lock:
    return Lock(player_folder() / "profile.toml.lock", "the profile", _PATIENCE)


def _read() -> Profile:
    try:
        profile_path().stat()
    except (FileNotFoundError, NotADirectoryError):
        return Profile()
    try:
        return documents.read_or_keep(profile_path(), read_profile)
    except Damaged as damage:
        damage.offer = "Restore the backup?" if damage.has_backup else "Start a new profile?"
        damage.mend = _restore
        raise


def _restore() -> None:
    with _lock():
        documents.restore(profile_path(), read_profile, otherwise=profile_text(Profile()))


def _with_arrears(profile: Profile) -> Profile:
    """A run's last save is written before its pearls, so one that is over may yet be unpaid."""
    unpaid = []
    for path in map(run_path, run_names()):
        heading = read_heading(path)
        if heading.status in (Status.WON, Status.SUNK) and heading.id not in profile.paid:
            with suppress(BadInput):
                unpaid.append(documents.read(path, read_snapshot))
    for run in sorted(unpaid, key=lambda run: run.saved):
        profile = profile.recording(run.id, run.voyage.view, run.saved)
    return profile
