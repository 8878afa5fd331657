"""Writing a crash's traceback to a log in the player's folder, and saying where it is."""

import os
import sys
import time
import traceback
from pathlib import Path

from roguesweeper.storage.files import write_atomically
from roguesweeper.storage.home import logs_folder


def report_crash(error: BaseException) -> None:
    details = "".join(traceback.format_exception(error))
    print(f"roguesweeper: the game crashed: {error!r}", file=sys.stderr)
    try:
        print(f"The log is in {_write_log(details)}", file=sys.stderr)
    except OSError as failure:
        print(f"No log could be written ({failure.strerror}).\n{details}", file=sys.stderr)


def _write_log(details: str) -> Path:
    path = logs_folder() / f"crash-{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}.log"
    about = f"Python {sys.version} on {sys.platform}, TERM={os.environ.get('TERM')}"
    write_atomically(path, f"{about}\n{sys.argv}\n\n{details}".encode(errors="backslashreplace"))
    return path
