"""Which drills the player has had a hint or the answer to, in `drills.toml`."""

from contextlib import suppress
from hashlib import blake2b

from roguesweeper.drills.dealer import Drill
from roguesweeper.engine.errors import BadInput
from roguesweeper.storage.files import write_atomically
from roguesweeper.storage.home import seen_drills_path
from roguesweeper.storage.locks import lock_for_update
from roguesweeper.storage.small_files import keep_aside, read_table
from roguesweeper.storage.toml_text import dump

FORMAT = 1
MOST_SEEN = 2000


def has_seen(drill: Drill) -> bool:
    with suppress(BadInput):  # The next `mark_seen` deals with a damaged file.
        return _checksum(drill) in _read()
    return False


def mark_seen(drill: Drill) -> None:
    """Raises `OSError` or `InUse`. A damaged file is kept aside."""
    path = seen_drills_path()
    with lock_for_update(path):
        try:
            earlier = _read()
        except BadInput:
            keep_aside(path)
            earlier = []
        seen = list(dict.fromkeys((_checksum(drill), *earlier)))[:MOST_SEEN]
        write_atomically(path, dump({"format": FORMAT, "seen": " ".join(seen)}))


def _read() -> list[str]:
    """The latest first."""
    table = read_table(seen_drills_path())
    if table is None:
        return []
    if table.get("format") != FORMAT or not isinstance(seen := table.get("seen"), str):
        raise BadInput("it is not a list of drills that this game wrote")
    return seen.split()


def _checksum(drill: Drill) -> str:
    """Of the position, so that it is known again whichever course deals it."""
    position = f"{drill.board.layout.mines:x} {drill.board.opened:x}"
    return blake2b(position.encode(), digest_size=6).hexdigest()
