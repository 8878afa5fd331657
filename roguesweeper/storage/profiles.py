"""The profile's file. Each change rereads it under a lock, so two games can share it."""

from collections.abc import Callable
from contextlib import suppress

from roguesweeper.campaign.profile import Profile
from roguesweeper.campaign.state import Status
from roguesweeper.engine.errors import BadInput
from roguesweeper.storage import documents, migrations
from roguesweeper.storage.derived_models import SavedModel, require_keys, with_fields_of
from roguesweeper.storage.documents import ENDING, Damaged, upgraded, validated
from roguesweeper.storage.files import backup_of, remove_drafts, write_atomically
from roguesweeper.storage.home import profile_path
from roguesweeper.storage.locks import lock_for_update
from roguesweeper.storage.runs import read_heading, run_names, run_path
from roguesweeper.storage.snapshot.reading import read_snapshot
from roguesweeper.storage.toml_text import dump, parse

SavedProfile = with_fields_of(Profile, SavedModel)
_REQUIRED_KEYS = {
    "": "pearls rank unlocked met voyages wins streak best_streak pearls_earned totals "
    "history paid",
    "ships.*": "score",
}
"""Every profile has these, so one without is damaged. New fields stay out: older ones lack them."""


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
    with lock_for_update(profile_path()):
        stored = _read()
        profile = change(_with_arrears(stored))
        if profile != stored:
            _write(profile)
    return profile


def create_profile() -> None:
    """Write an empty profile if there is none. Raises as `update_profile` does."""
    with lock_for_update(profile_path()):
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
    saved = SavedProfile.model_construct(**vars(profile))
    history = saved.model_dump(include={"history"}, exclude_defaults=True)
    table = saved.model_dump(exclude={"history"}) | {"history": history.get("history", ())}
    return dump({"format": migrations.PROFILE_FORMAT, **table}) + ENDING


def read_profile(data: bytes) -> Profile:
    table = upgraded(parse(data), migrations.PROFILE_MIGRATIONS)
    require_keys(table, _REQUIRED_KEYS)
    return Profile(**dict(validated(SavedProfile, table)))


def _read() -> Profile:
    try:
        profile_path().stat()
    except (FileNotFoundError, NotADirectoryError):
        return Profile()
    try:
        return documents.read_or_keep(profile_path(), read_profile)
    except Damaged as damage:
        damage.offer = "Restore the backup?" if damage.has_backup else "Start a new profile?"
        damage.repair = _restore
        raise


def _restore() -> None:
    with lock_for_update(profile_path()):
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
