"""The run being played: applies an action, saves, hands back events."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import cached_property, partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

from roguesweeper.campaign import actions as do
from roguesweeper.campaign import turn_events as told
from roguesweeper.campaign.actions import Action
from roguesweeper.campaign.daily import daily_seed
from roguesweeper.campaign.mode import Mode
from roguesweeper.campaign.past_voyage import PastVoyage
from roguesweeper.campaign.profile import Profile
from roguesweeper.campaign.setting_out import freshest_seed, set_out
from roguesweeper.campaign.state import Status, Voyage, VoyageView
from roguesweeper.campaign.turn_events import Event
from roguesweeper.campaign.voyage import apply
from roguesweeper.engine.actions import Chord, Dig, Jotting
from roguesweeper.engine.errors import BadInput, Refused
from roguesweeper.engine.events import Hit
from roguesweeper.engine.grid import Cell
from roguesweeper.solver.grading.grades import Lucky
from roguesweeper.storage.documents import Damaged
from roguesweeper.storage.files import backup_of, write_atomically
from roguesweeper.storage.home import profile_path
from roguesweeper.storage.loaded import changed_mod_notices, load_content
from roguesweeper.storage.locks import Lock
from roguesweeper.storage.profiles import load_profile, update_profile
from roguesweeper.storage.runs import Heading, find_run, read_heading, run_path, runs_in_progress
from roguesweeper.storage.saves import (
    claim_free_name,
    claim_name,
    lock_run,
    read_run,
)
from roguesweeper.storage.snapshot import Snapshot
from roguesweeper.storage.snapshot.writing import fixed_text, save_text
from roguesweeper.storage.writer import Writer

if TYPE_CHECKING:
    from roguesweeper.storage.review_keeper import ReviewKeeper

_CURSOR_DELAY = 0.5
"""Seconds for which moves of the cursor gather into one write."""
_BACKUP_DELAY = 0.5
_PROFILE_DELAY = 0.5
"""A full logbook is slow to write, and would hold up the new screen that is being drawn."""
_PRACTICE = "This is practice: only the first attempt at a daily voyage counts and pays."
_CONTINUED = "This is your attempt at today's voyage. Practice opens once it is over."
_SEEDS_TRIED = 48
"""For one that opens with other islands than the last voyage did, as one in six or seven does."""
_SEED_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
"""None that looks like another, since seeds are copied by eye."""


class _Foreseen(NamedTuple):
    before: Voyage
    outcome: tuple[Voyage, list[Event]]


class Session:
    """Make one with `begin`, `open`, `daily` or `unsaved`, and `close` it."""

    def __init__(
        self,
        snapshot: Snapshot,
        profile: Profile,
        name: str | None = None,
        lock: Lock | None = None,
    ) -> None:
        self.name = name
        self.profile = profile
        """As it was on opening; once the voyage has ended, with its pearls paid."""
        self.rank_opened: int | None = None
        """The rank that this session's win opened."""
        self._snapshot = snapshot
        self._path = None if name is None else run_path(name)
        self._lock = lock
        self._closed = False
        self._unheard: list[str] = []
        self._listener: Callable[[str], None] = self._unheard.append
        self._writer = Writer(self._tell)
        self._keeper: ReviewKeeper | None = None
        self._saved_actions = -1
        self._to_record = self._recorded = snapshot
        self._foreseen: dict[Action, _Foreseen] = {}

    @classmethod
    def begin(
        cls,
        seed: str | None = None,
        ship: str | None = None,
        rank: int = 0,
        *,
        daily: bool = False,
        name: str | None = None,
        short: bool = False,
        challenge: str | None = None,
        assists: Sequence[str] | None = None,
    ) -> Self:
        """A new run, already saved. Raises `BadInput` for what is locked, unknown or in use.

        Unless assists are given, it has those that are switched on in the profile. While the
        attempt that counts at today's voyage is under way, `daily` continues that one.
        """
        now, profile = datetime.now(UTC), load_profile()
        loaded = load_content(with_mods=not daily)
        content = loaded.content
        helps = profile.assists_in(content) if assists is None else tuple(dict.fromkeys(assists))
        mode = Mode(challenge, short, helps)
        if daily:
            if (seed, ship, rank, short, challenge) != (None, None, 0, False, None):
                raise BadInput("the daily voyage has its own seed, ship and rank")
            seed = daily_seed(now.date())
            if attempt := _attempt_under_way(seed, profile):
                return cls._opened(attempt, [_CONTINUED])
            voyage = set_out(content, seed, mode=replace(mode, practice=profile.has_tried(seed)))
            voyage = replace(voyage, view=replace(voyage.view, daily=True))
        else:
            if seed and (attempt := _attempt_under_way(seed, profile)):
                raise BadInput(
                    f"the run {attempt!r} is your attempt at that daily voyage; "
                    "finish or delete it before you practise"
                )
            if challenge is None:
                profile.check_open(content, ship, rank)
            if seed is None:
                seeds = (_new_seed() for _ in range(_SEEDS_TRIED))
                seed = freshest_seed(content, seeds, profile.last_opening)
            voyage = set_out(content, seed, ship, rank, mode, profile.locked(content, "relics"))
            voyage = replace(voyage, view=replace(voyage.view, mods=loaded.mods))

        stem = voyage.view.seed if daily else "voyage"
        name, lock = claim_free_name(stem) if name is None else (name, claim_name(name))
        session = cls(Snapshot(secrets.token_hex(8), now, voyage), profile, name, lock)
        for notice in loaded.notices:
            session._tell(notice)
        if voyage.view.mode.practice:
            session._tell(_PRACTICE)
        session._save()
        session.flush()
        session._record()
        if daily:
            session.flush()
        return session

    @classmethod
    def open(cls, name: str | None = None) -> Self:
        """The named run, or the latest in progress. Raises `InUse`, `Damaged` or `TooNew`."""
        names = runs_in_progress() if name is None else [find_run(name)]
        if not names:
            raise BadInput("no run is in progress; start one with `roguesweeper play`")
        passed_over: list[str] = []
        for candidate in names[:-1]:
            try:
                return cls._opened(candidate, passed_over)
            except Damaged as damage:
                if damage.repair:
                    raise
                passed_over.append(f"{damage} An earlier run is opened in its place.")
        return cls._opened(names[-1], passed_over)

    @classmethod
    def daily(cls) -> Self:
        """Today's voyage: the attempt that counts or else a practice, continued or else begun."""
        seed = daily_seed(datetime.now(UTC).date())
        if name := _attempt_under_way(seed, load_profile()) or next(_sailing_on(seed), None):
            return cls.open(name)
        return cls.begin(daily=True)

    @classmethod
    def _opened(cls, name: str, notices: Sequence[str]) -> Self:
        lock = lock_run(name)
        try:
            session = cls(read_run(name), load_profile(), name, lock)
        except BaseException:
            lock.release()
            raise
        for notice in (*notices, *changed_mod_notices(session.voyage.view.mods)):
            session._tell(notice)
        return session

    @classmethod
    def unsaved(cls, voyage: Voyage) -> Self:
        """A voyage that touches no file and earns nothing."""
        landing = voyage.view.visit.landing if voyage.view.visit else None
        return cls(Snapshot("", datetime.now(UTC), voyage, landing), Profile())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    @property
    def id(self) -> str:
        return self._snapshot.id

    @property
    def voyage(self) -> Voyage:
        return self._snapshot.voyage

    @property
    def view(self) -> VoyageView:
        return self.voyage.view

    @property
    def cursor(self) -> Cell | None:
        """Where the player is looking on the board; None away from an island."""
        return self._snapshot.cursor

    @cursor.setter
    def cursor(self, cell: Cell | None) -> None:
        board = self.view.board
        on_board = board and cell and 0 <= cell[0] < board.height and 0 <= cell[1] < board.width
        if on_board and cell != self.cursor and not self._closed:
            self._snapshot = replace(self._snapshot, cursor=cell)
            self._save(_CURSOR_DELAY)

    @property
    def past(self) -> PastVoyage | None:
        """The logbook's entry for this voyage, once it has one."""
        return self.profile.past(self._snapshot.id)

    @property
    def failure(self) -> str | None:
        """Why the files are behind the game, while they are."""
        return self._writer.failure

    @property
    def is_recorded(self) -> bool:
        """Whether the profile holds all that the voyage has earned."""
        return self._recorded is self._to_record

    def foresee(self, action: Action) -> None:
        """Work out a slow action beforehand, on any thread. Nothing changes until `act`."""
        voyage = self.voyage
        with suppress(Refused):
            self._foreseen[action] = _Foreseen(voyage, apply(voyage, action))

    def has_foreseen(self, action: Action) -> bool:
        return action in self._foreseen and self._foreseen[action].before is self.voyage

    def act(self, action: Action) -> list[Event]:
        """Raises `Refused`. Whatever a player might want to undo is on disk when this returns."""
        if self._closed:
            raise Refused("This run has been closed.")
        is_known = self.has_foreseen(action)
        voyage, events = self._foreseen[action].outcome if is_known else apply(self.voyage, action)
        # With the last action on disk first, a kill can cost no more than this one.
        self._wait_for_save()
        if isinstance(action, do.SailOn) and self._path:
            self._fixed_text = fixed_text(voyage.view)
        reached = (
            voyage.view.mode.open_sea and voyage.view.record.islands != self.view.record.islands
        )
        self._log(action, voyage, events)
        visit = voyage.view.visit
        kept = self.cursor if voyage.view.stage == self.view.stage else None
        cursor = (kept or visit.landing) if visit else None
        self._snapshot = replace(self._snapshot, voyage=voyage, cursor=cursor)
        self._save()
        if reached or any(isinstance(event, told.Met | told.Ended) for event in events):
            self._record()
        if any(isinstance(event, told.Ended) for event in events):
            self._writer.flush()
        elif _is_binding(action, events):
            self._wait_for_save()
        return events

    def listen(self, tell: Callable[[str], None]) -> None:
        """Hand each notice for the player to `tell`: earlier ones now, others from any thread."""
        self._listener = tell
        while self._unheard:
            tell(self._unheard.pop(0))

    def flush(self) -> None:
        self._writer.flush()
        if self._keeper:
            self._keeper.flush()

    def close(self) -> None:
        """Write what is left, and let another game open the run."""
        self._closed = True
        try:
            self._writer.close()
            if self._keeper:
                self._keeper.close()
        finally:
            if self._lock:
                self._lock.release()

    def _tell(self, notice: str) -> None:
        self._listener(notice)

    def warm_up(self) -> None:
        """Make ready what the first frame does without and the first action needs."""
        import_module("roguesweeper.storage.review_keeper")
        if self._path and self._saved_actions < 0:
            save_text(self._snapshot, self._fixed_text)

    def _log(self, action: Action, after: Voyage, events: Sequence[Event]) -> None:
        # The first frame does without the review's code.
        from roguesweeper.review.of_voyage import Played
        from roguesweeper.storage.review_keeper import ReviewKeeper

        if self.name is not None:
            self._keeper = self._keeper or ReviewKeeper(self.id, self.name)
            self._keeper.note(Played(self.voyage, action, after, tuple(events)))

    def _save(self, delay: float = 0.0) -> None:
        if self._path:
            self._snapshot = replace(self._snapshot, saved=datetime.now(UTC))
            self._writer.submit(self._path, partial(self._write, self._path, self._snapshot), delay)

    def _wait_for_save(self) -> None:
        if self._path:
            self._writer.wait(self._path)

    @cached_property
    def _fixed_text(self) -> str:
        """The part of a save that actions leave alone. It is slow to make, so opening does not."""
        return fixed_text(self.view)

    def _write(self, path: Path, snapshot: Snapshot) -> None:
        text, backup = save_text(snapshot, self._fixed_text), backup_of(path)
        write_atomically(path, text)
        self._writer.submit(backup, partial(write_atomically, backup, text), _BACKUP_DELAY)
        self._saved_actions = snapshot.voyage.view.actions
        if self._keeper:
            self._keeper.saved(self._saved_actions)
        if not self.is_recorded:
            self._writer.submit(profile_path(), self._write_profile, _PROFILE_DELAY)

    def _record(self) -> None:
        if self._path:
            self._to_record = self._snapshot
            self._writer.submit(profile_path(), self._write_profile, _PROFILE_DELAY)

    def _write_profile(self) -> None:
        run = self._to_record
        view = run.voyage.view
        # An ending that the save lacks may yet be played otherwise. The next good save asks again.
        if view.actions > self._saved_actions:
            return
        profile = update_profile(lambda stored: stored.recording(run.id, view, run.saved))
        if view.status is Status.WON and (past := profile.past(run.id)):
            self.rank_opened = past.rank_opened
        if view.status is not Status.SAILING:
            self.profile = profile
        self._recorded = run


def _sailing_on(seed: str) -> Iterator[str]:
    """The names of the runs in progress with that seed, the latest first."""
    return (name for name in runs_in_progress() if _heading_of(name).seed == seed)


def _attempt_under_way(seed: str, profile: Profile) -> str | None:
    """The name of the run that counts for a daily seed, until it is won, sunk or deleted."""
    run_id = profile.dailies.get(seed)
    if run_id is None or run_id in profile.paid:
        return None
    return next((name for name in _sailing_on(seed) if _heading_of(name).id == run_id), None)


def _heading_of(name: str) -> Heading:
    """That of the backup, if the save is too damaged to have one."""
    heading = read_heading(run_path(name))
    return heading if heading.id else read_heading(backup_of(run_path(name)))


def _is_binding(action: Action, events: Sequence[Event]) -> bool:
    """Only notes and harmless digs, which must feel instant, are shown before they are saved."""
    if not isinstance(action, Dig | Chord | Jotting | do.Finish):
        return True
    return any(isinstance(event, Hit | told.HullChanged) or _is_luck(event) for event in events)


def _is_luck(event: Event) -> bool:
    return isinstance(event, told.Graded) and isinstance(event.grade, Lucky)


def _new_seed() -> str:
    return "-".join("".join(secrets.choice(_SEED_LETTERS) for _ in range(4)) for _ in range(2))
