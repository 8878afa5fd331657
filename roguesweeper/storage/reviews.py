"""The folder of review logs: one folder a voyage, and in it one file a board."""

import re
import shutil
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from roguesweeper.campaign.state import Status
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.layout import Layout
from roguesweeper.review.log import BoardLog
from roguesweeper.review.of_voyage import BoardId
from roguesweeper.storage import documents
from roguesweeper.storage.documents import Damaged
from roguesweeper.storage.files import backup_of
from roguesweeper.storage.home import player_folder
from roguesweeper.storage.names import folded
from roguesweeper.storage.review_format import Filed, read_log
from roguesweeper.storage.runs import namesake, read_heading, run_names, run_path
from roguesweeper.storage.snapshot.reading import read_snapshot

VOYAGES_KEPT = 20
_RUN_ID = re.compile(r"[0-9a-f]{16}")
_BERTH = re.compile(r"([0-9]{1,9})-([0-9])\.toml\.gz")
_WHEN = "An island can be reviewed once it has been left"


@dataclass(frozen=True)
class VoyageLog:
    run: str
    """Its name."""
    boards: tuple[tuple[BoardId, BoardLog], ...]
    problems: tuple[str, ...] = ()
    """One for each file that could not be read."""


def log_folder(run_id: str) -> Path:
    return player_folder() / "reviews" / run_id


def log_path(folder: Path, board_id: BoardId) -> Path:
    return folder / f"{board_id.island:03}-{board_id.stage}.toml.gz"


def logged_berths(folder: Path) -> list[BoardId]:
    matches = (_BERTH.fullmatch(path.name) for path in _inside(folder))
    board_ids = {BoardId(int(match[1]), int(match[2])) for match in matches if match}
    return sorted(board_id for board_id in board_ids if log_path(folder, board_id).exists())


def has_log(run_id: str | None) -> bool:
    return run_id is not None and bool(logged_berths(log_folder(run_id)))


def read_voyage(run_id: str) -> VoyageLog:
    """Never with an island that is in play. Raises `BadInput` if that leaves none."""
    folder = log_folder(run_id)
    board_ids, files, problems = logged_berths(folder), {}, []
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
        f"this voyage has nothing to review. {_WHEN}, in the last {VOYAGES_KEPT} voyages"
    )


def find_voyage(name: str | None) -> VoyageLog:
    """That of the named run, saved or deleted; or the latest with anything to review."""
    if name is None:
        failures = []
        for folder in _latest_first():
            try:
                return read_voyage(folder.name)
            except BadInput as failure:
                failures.append(failure)
        raise failures[0] if failures else BadInput(f"there is no voyage to review yet. {_WHEN}")
    if saved := namesake(name) or namesake(name.removesuffix(".toml")):
        path = run_path(saved)
        run_id = read_heading(path).id or read_heading(backup_of(path)).id or ""
        if _RUN_ID.fullmatch(run_id):
            return read_voyage(run_id)
    for folder in _latest_first():
        if (filed := _last_sound(folder)) and folded(filed.run) == folded(saved or name):
            return read_voyage(folder.name)
    raise BadInput(
        f"there is no voyage named {name!r} to review; `roguesweeper saves list` shows the runs"
    )


def forget_old_voyages(finished: Collection[str | None]) -> None:
    """Keep the logs of those runs, of any in progress, and of the latest."""
    headings = (read_heading(run_path(name)) for name in run_names())
    kept = {*finished, *(it.id for it in headings if it.status == Status.SAILING)}
    for folder in _latest_first()[VOYAGES_KEPT:]:
        if folder.name not in kept:
            shutil.rmtree(folder, ignore_errors=True)


def forget_old_boards(folder: Path, most_bytes: int) -> None:
    """Keep the latest that fit, and always the last two."""
    for age, board_id in enumerate(reversed(logged_berths(folder))):
        path = log_path(folder, board_id)
        most_bytes -= path.stat().st_size
        if most_bytes < 0 and age > 1:
            path.unlink()


def _layouts_in_play(seeds: Collection[str]) -> list[Layout]:
    """The saves are the truth: a copy, a backup or another run of the seed may be further back."""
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


def _last_sound(folder: Path) -> Filed | None:
    for board_id in reversed(logged_berths(folder)):
        with suppress(BadInput):
            return documents.read(log_path(folder, board_id), read_log)
    return None


def _latest_first() -> list[Path]:
    written = {}
    for folder in _inside(player_folder() / "reviews"):
        with suppress(OSError):  # Another game may have removed it.
            if _RUN_ID.fullmatch(folder.name):
                written[folder] = folder.stat().st_mtime_ns
    return sorted(written, key=written.__getitem__, reverse=True)


def _inside(folder: Path) -> list[Path]:
    try:
        return list(folder.iterdir())
    except OSError:
        return []
