"""Keeps a run's review logs and its figures on patterns, with a writer that no save waits for."""

from collections import deque
from contextlib import suppress
from dataclasses import replace

from roguesweeper.campaign.profile import Profile
from roguesweeper.campaign.sightings import Sightings, with_island
from roguesweeper.engine.errors import BadInput
from roguesweeper.review.analysis import analyse
from roguesweeper.review.log import BoardLog
from roguesweeper.review.of_voyage import BoardId, Played, board_id_in_play, extended, taken_up
from roguesweeper.storage import documents, reviews
from roguesweeper.storage.files import delete, remove_drafts, write_atomically
from roguesweeper.storage.home import profile_path
from roguesweeper.storage.names import folded
from roguesweeper.storage.profiles import update_profile
from roguesweeper.storage.review_format import Filed, log_bytes, read_log
from roguesweeper.storage.runs import run_path
from roguesweeper.storage.writer import Writer

MOST_BYTES = 280_000
"""For a save and its logs, on leaving an island. The next island's growth keeps it under 300 kB."""
_DELAY = 2.0
"""Seconds for which the moves on an island gather into one write."""
_DELAY_ON_LEAVING = 0.5
"""An island that is left is analysed, which would hold up the screen that is being drawn."""


class ReviewKeeper:
    """It logs an action only once that is saved, so a log is never ahead of its save."""

    def __init__(self, run_id: str, name: str) -> None:
        self._run_id, self._name, self._save = run_id, name, run_path(name)
        self._folder = reviews.log_folder(reviews.logs_id(run_id, name))
        self._played: deque[Played] = deque()
        self._saved_actions = 0
        self._last_left = 0
        # Only the writer's jobs touch the rest.
        self._in_play: BoardLog | None = None
        self._unwritten: dict[BoardId, Filed] = {}
        self._uncounted: list[Sightings] = []
        # If the disk refuses, the player hears of the save, and needs no notice about a log.
        self._writer = Writer(tell=lambda notice: None)

    def note(self, played: Played) -> None:
        if board_id := board_id_in_play(played.before):
            self._played.append(played)
            if board_id != board_id_in_play(played.after):
                self._last_left = played.after.view.actions

    def saved(self, actions: int) -> None:
        """The save on disk now holds so many actions."""
        has_left = self._saved_actions < self._last_left <= actions
        self._saved_actions = actions
        if self._played:
            delay = _DELAY_ON_LEAVING if has_left else _DELAY
            self._writer.submit(self._folder, self._write_logs, delay)

    def flush(self) -> None:
        self._writer.flush()

    def close(self) -> None:
        self._writer.close()

    def _write_logs(self) -> None:
        while self._played and self._played[0].after.view.actions <= self._saved_actions:
            self._take_in(self._played[0])  # If the disk refuses, it is still there to try again.
            self._played.popleft()
        for board_id, filed in list(self._unwritten.items()):
            path = reviews.log_path(self._folder, board_id)
            write_atomically(path, log_bytes(filed))
            del self._unwritten[board_id]
            if filed.log.parting:
                remove_drafts(path)
                reviews.forget_old_boards(self._folder, MOST_BYTES - self._save.stat().st_size)

    def _take_in(self, played: Played) -> None:
        board_id, view = board_id_in_play(played.before), played.after.view
        assert board_id, "only actions on an island are noted"
        if not self._in_play and self._has_a_copy_gone_on(board_id, played.before.view.actions):
            self._folder = reviews.branch(self._run_id, self._name, board_id)
        log = extended(self._in_play or taken_up(played.before, self._resumed(board_id)), played)
        self._in_play = None if log.parting else log
        self._unwritten[board_id] = Filed(self._name, view.seed, log)
        if log.parting:
            analysis = analyse(log)
            self._uncounted.append(
                Sightings(self._run_id, view.actions, dict(analysis.there), dict(analysis.found))
            )
            self._writer.submit(profile_path(), self._count)

    def _resumed(self, board_id: BoardId) -> BoardLog | None:
        """This board's log so far. Logs of later boards are deleted: the save never got there."""
        for later in (it for it in reviews.logged_boards(self._folder) if it > board_id):
            with suppress(OSError):
                delete(reviews.log_path(self._folder, later))
        filed = self._read(board_id)
        return filed.log if filed else None

    def _has_a_copy_gone_on(self, board_id: BoardId, actions: int) -> bool:
        """Whether a save of another name has logged play past this point, which must be kept."""
        last = max(reviews.logged_boards(self._folder), default=None)
        filed = self._read(last) if last and last >= board_id else None
        if filed is None or folded(filed.run) == folded(self._name):
            return False
        is_further = any(move.action > actions for move in filed.log.moves)
        return is_further or last != board_id or filed.log.parting is not None

    def _read(self, board_id: BoardId) -> Filed | None:
        with suppress(BadInput):
            return documents.read(reviews.log_path(self._folder, board_id), read_log)
        return None

    def _count(self) -> None:
        def counted(profile: Profile) -> Profile:
            for island in self._uncounted:
                profile = replace(profile, sightings=with_island(profile.sightings, island))
            return profile

        history = update_profile(counted).history
        self._uncounted.clear()
        reviews.forget_old_voyages([past.run for past in history[-reviews.VOYAGES_KEPT :]])
