"""The folder of review logs: one folder a voyage, and in it one file a board."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from roguesweeper.campaign.state import Status
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.layout import Layout
from roguesweeper.engine.random import Rng
from roguesweeper.review.log import BoardLog
from roguesweeper.review.of_voyage import BoardId
from roguesweeper.storage import documents
from roguesweeper.storage.documents import Damaged
from roguesweeper.storage.files import backup_of, delete, write_atomically
from roguesweeper.storage.home import reviews_folder
from roguesweeper.storage.names import folded
from roguesweeper.storage.review_format import Filed, read_log
from roguesweeper.storage.runs import namesake, read_heading, recency, run_names, run_path
from roguesweeper.storage.snapshot.reading import read_snapshot

VOYAGES_KEPT = 20
_RUN_ID = re.compile(r"[0-9a-f]{16}")
_LOG_NAME = re.compile(r"([0-9]{1,9})-([0-9])\.toml\.gz")
_WHEN_REVIEWABLE = "An island can be reviewed once it has been left"


@dataclass(frozen=True)
class VoyageLog:
    run: str
    """The run's name."""
    boards: tuple[tuple[BoardId, BoardLog], ...]
    problems: tuple[str, ...] = ()
    """One for each file that could not be read."""


def log_folder(run_id: str) -> Path:
    return reviews_folder() / run_id


def logs_id(run_id: str, name: str) -> str:
    """The id under which a save's logs lie: its run's, unless it is a copy that has branched."""
    own = _branch_id(run_id, name)
    return own if log_folder(own).is_dir() else run_id


def branch(run_id: str, name: str, up_to: BoardId) -> Path:
    """Give a copy of a save a folder of its own, with the logs that it shares."""
    shared, own = log_folder(run_id), log_folder(_branch_id(run_id, name))
    for board_id in (it for it in logged_boards(shared) if it <= up_to):
        write_atomically(log_path(own, board_id), log_path(shared, board_id).read_bytes())
    return own


def _branch_id(run_id: str, name: str) -> str:
    return f"{Rng.of(run_id, folded(name)).state:016x}"


def log_path(folder: Path, board_id: BoardId) -> Path:
    return folder / f"{board_id.island:03}-{board_id.stage}.toml.gz"


def logged_boards(folder: Path) -> list[BoardId]:
    matches = (_LOG_NAME.fullmatch(path.name) for path in _inside(folder))
    board_ids = {BoardId(int(match[1]), int(match[2])) for match in matches if match}
    return sorted(board_id for board_id in board_ids if log_path(folder, board_id).exists())


def has_log(run_id: str | None) -> bool:
    return run_id is not None and bool(logged_boards(log_folder(run_id)))


def read_voyage(run_id: str) -> VoyageLog:
    """The logs of the boards that no run is still playing. Raises `BadInput` if there is none."""
    folder = log_folder(run_id)
    board_ids, files, problems = logged_boards(folder), {}, []
    for board_id in board_ids:
        try:
            files[board_id] = documents.read(log_path(folder, board_id), read_log)
        except Damaged as damage:
            problems.append(f"{damage.path} is damaged: {damage.cause}")
        except BadInput as problem:
            problems.append(str(problem))
    in_play = _layouts_in_play({filed.seed for filed in files.values()})
    boards = tuple(
        (board_id, log)
        for board_id, (_, _, log) in files.items()
        if (log.parting or board_id != board_ids[-1]) and log.start.board.layout not in in_play
    )
    if boards:
        return VoyageLog(files[boards[-1][0]].run, boards, tuple(problems))
    if problems:
        raise BadInput(
            f"the log of this voyage cannot be read; its save is unharmed. {problems[0]}"
        )
    raise BadInput(
        f"this voyage has nothing to review. {_WHEN_REVIEWABLE}, in the last {VOYAGES_KEPT} voyages"
    )


def find_voyage(name: str | None) -> VoyageLog:
    """The log of the named run, saved or deleted. With no name, the latest that has any board."""
    if name is None:
        failures = []
        for folder in _latest_first():
            try:
                return read_voyage(folder.name)
            except BadInput as failure:
                failures.append(failure)
        raise (
            failures[0]
            if failures
            else BadInput(f"there is no voyage to review yet. {_WHEN_REVIEWABLE}")
        )
    if saved := namesake(name) or namesake(name.removesuffix(".toml")):
        path = run_path(saved)
        run_id = read_heading(path).id or read_heading(backup_of(path)).id or ""
        if _RUN_ID.fullmatch(run_id):
            return read_voyage(logs_id(run_id, saved))
    for folder in _latest_first():
        if (filed := _last_readable(folder)) and folded(filed.run) == folded(saved or name):
            return read_voyage(folder.name)
    raise BadInput(
        f"there is no voyage named {name!r} to review; `roguesweeper saves list` shows the runs"
    )


def forget_old_voyages(finished: Collection[str | None]) -> None:
    """Delete all logs but those of the given runs, of runs in progress, and of the latest."""
    kept = set(finished)
    for name in run_names():
        heading = read_heading(run_path(name))
        if heading.id and heading.status == Status.SAILING:
            kept.add(logs_id(heading.id, name))
    for folder in _latest_first()[VOYAGES_KEPT:]:
        if folder.name not in kept:
            with suppress(OSError):
                delete(folder)


def forget_old_boards(folder: Path, most_bytes: int) -> None:
    """Delete the oldest boards' logs until the rest fit. The last two always stay."""
    for age, board_id in enumerate(reversed(logged_boards(folder))):
        path = log_path(folder, board_id)
        most_bytes -= path.stat().st_size
        if most_bytes < 0 and age > 1:
            delete(path)


def _layouts_in_play(seeds: Collection[str]) -> list[Layout]:
    """Of every save with one of those seeds: a copy or a second run may still be on an island."""
    layouts = []
    for path in map(run_path, run_names()):
        for copy in (path, backup_of(path)):
            heading = read_heading(copy)
            if heading.status in (Status.WON, Status.SUNK) or heading.seed not in (*seeds, None):
                break
            with suppress(BadInput):
                board = documents.read(copy, read_snapshot).voyage.board
                layouts += [board.layout] if board else []
                break
    return layouts


def _last_readable(folder: Path) -> Filed | None:
    for board_id in reversed(logged_boards(folder)):
        with suppress(BadInput):
            return documents.read(log_path(folder, board_id), read_log)
    return None


def _latest_first() -> list[Path]:
    written = {}
    for folder in _inside(reviews_folder()):
        with suppress(OSError):  # Another game may have removed it.
            if _RUN_ID.fullmatch(folder.name):
                written[folder] = recency(folder.stat().st_mtime)
    return sorted(written, key=written.__getitem__, reverse=True)


def _inside(folder: Path) -> list[Path]:
    try:
        return list(folder.iterdir())
    except OSError:
        return []
