"""A voyage after a trip through the text of a save."""

from datetime import UTC, datetime

from roguesweeper.storage.snapshot import Snapshot
from roguesweeper.storage.snapshot.reading import read_snapshot
from roguesweeper.storage.snapshot.writing import save_text


def text_of(voyage):
    return save_text(Snapshot("0" * 16, datetime(2025, 1, 1, tzinfo=UTC), voyage))


def reloaded(voyage):
    return read_snapshot(text_of(voyage).encode()).voyage
