"""Claiming, reading, restoring and deleting the files of runs."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from functools import partial
from hashlib import blake2b
from pathlib import Path

from roguesweeper.campaign.state import Status, VoyageView
from roguesweeper.engine.english import counted
from roguesweeper.engine.errors import BadInput
from roguesweeper.storage import documents
from roguesweeper.storage.documents import Damaged
from roguesweeper.storage.files import backup_of, delete, remove_drafts
from roguesweeper.storage.home import saves_folder
from roguesweeper.storage.locks import InUse, Lock
from roguesweeper.storage.names import check_name, folded
from roguesweeper.storage.profiles import load_profile, update_profile
from roguesweeper.storage.runs import (
    Heading,
    free_name,
    namesake,
    read_heading,
    recency,
    run_names,
    run_path,
)
from roguesweeper.storage.snapshot import Snapshot
from roguesweeper.storage.snapshot.reading import read_snapshot

_EARLIEST, _LATEST = datetime(1, 1, 1, tzinfo=UTC), datetime(9999, 12, 31, 23, 59, tzinfo=UTC)


@dataclass(frozen=True)
class Summary:
    """A run as a list shows it: it has either a `view` or a `problem`."""

    name: str
    heading: Heading
    view: VoyageView | None = None
    problem: BadInput | None = None

    @property
    def path(self) -> Path:
        return run_path(self.name)

    @property
    def status(self) -> str:
        return self.view.status.value if self.view else "unreadable"

    @property
    def date(self) -> str:
        return local_time(self.heading.saved)


def local_time(timestamp: float) -> str:
    return local_datetime(timestamp).isoformat(" ", "minutes")


def local_datetime(timestamp: float) -> datetime:
    """Without a time zone. In UTC where the system knows no local time, as Windows before 1970."""
    try:
        return datetime.fromtimestamp(timestamp)
    except (OverflowError, OSError, ValueError):
        seconds = max(_EARLIEST.timestamp(), min(_LATEST.timestamp(), timestamp))
        return datetime(1970, 1, 1) + timedelta(seconds=seconds)


def lock_run(name: str) -> Lock:
    """Raises `InUse`."""
    return Lock(saves_folder() / ".locks" / _key(name), f"the run {name!r}")


def claim_name(name: str) -> Lock:
    """The lock of a run that does not exist yet."""
    check_name(name)
    lock = None if namesake(name) else lock_run(name)
    # Another game may have made the run between the first look and the lock.
    if lock and not namesake(name):
        return lock
    if lock:
        lock.release()
    raise InUse(
        f"the name {name!r} is already in use by a saved run; resume that run, delete it, "
        "or choose another name"
    )


def claim_free_name(stem: str) -> tuple[str, Lock]:
    lost: set[str] = set()
    while True:
        name = free_name(stem, avoiding=lost)
        try:
            return name, claim_name(name)
        except InUse:
            lost.add(name)


def read_run(name: str) -> Snapshot:
    """For the holder of the run's lock. A damaged file is kept aside, and its backup offered."""
    path = run_path(name)
    remove_drafts(path)
    try:
        return documents.read_or_keep(path, read_snapshot)
    except Damaged as damage:
        if damage.has_backup:
            damage.offer, damage.repair = "Restore the backup?", partial(restore_run, name)
        raise


def restore_run(name: str) -> None:
    """Replace a damaged save with its backup. A valid one is left as it is."""
    with lock_run(name):
        documents.restore(run_path(name), read_snapshot)


def summary(name: str) -> Summary:
    """Takes no lock and changes nothing, so it works on a run that is being played."""
    path = run_path(name)
    try:
        return Summary(name, read_heading(path), documents.read(path, read_snapshot).voyage.view)
    except BadInput as problem:
        if isinstance(problem, Damaged):
            problem.has_backup = documents.has_backup(path, read_snapshot)
        return Summary(name, read_heading(path), problem=problem)


def summaries() -> list[Summary]:
    """Every run, the latest first."""
    return sorted(
        map(summary, run_names()), key=lambda run: recency(run.heading.saved), reverse=True
    )


def streak_ended_by_deleting(name: str) -> int:
    """The wins in a row that deleting the run would end: giving up a begun voyage loses it."""
    path = run_path(name)
    for file in (path, backup_of(path)):
        with suppress(BadInput):
            run = documents.read(file, read_snapshot)
            break
    else:
        return 0
    view = run.voyage.view
    if view.status is not Status.SAILING or not view.actions or not view.mode.is_ranked:
        return 0
    profile = load_profile()
    has_copy = any(read_heading(run_path(it)).id == run.id for it in run_names() if it != name)
    return 0 if view.is_won or has_copy or run.id in profile.paid else profile.streak


def deletion_warning(name: str) -> str:
    """A sentence for the player to read before deleting the run, or nothing."""
    with suppress(BadInput):  # `delete_run` reports a damaged profile.
        if streak := streak_ended_by_deleting(name):
            return f"That ends your streak of {counted(streak, 'win(s)')}."
    return ""


def delete_run(name: str) -> None:
    """Copies that were kept aside stay. Raises `InUse`, `Damaged` for the profile, or `OSError`."""
    path = run_path(name)
    with lock_run(name):
        if read_heading(path).status in (Status.WON, Status.SUNK):
            # Its pearls may still be owed, and this file is the only record of that.
            update_profile(lambda unchanged: unchanged)
        elif streak_ended_by_deleting(name):
            update_profile(lambda profile: replace(profile, streak=0))
        delete(path)
        delete(backup_of(path))
        remove_drafts(path)


def _key(name: str) -> str:
    """Names that some file system takes for one share a key."""
    return blake2b(folded(name).encode("utf-8", "surrogatepass"), digest_size=8).hexdigest()
