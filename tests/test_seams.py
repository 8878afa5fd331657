"""A host with neither locks nor threads, such as a browser, replaces two objects and no more."""

import ast
import re
import sys
import threading
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import pytest

import roguesweeper
from roguesweeper import background
from roguesweeper.engine.actions import Flag
from roguesweeper.session import Session
from roguesweeper.storage import disk
from tests.saved_runs import on_disk, put_run

PACKAGE = Path(roguesweeper.__file__).parent
STARTS_A_THREAD = r"\b(Thread|Timer|ThreadPoolExecutor|to_thread|run_in_executor)\(|\bthread=True"
CHANGES_A_FILE = (
    r"\.(write_text|write_bytes|mkdir|makedirs|rename|unlink|rmdir|chmod)\("
    r"|\bshutil\.(rmtree|move|copy)|\bos\.(remove|replace)\(|\bopen\((.*, )?'[wax]b?'"
)
WRITE_ELSEWHERE = ("storage/mod_archives.py", "storage/mod_packing.py", "cli/generate.py")
"""In the system's temporary folder, or at a path that the user gives."""


@cache
def code_without_comments():
    return {
        path.relative_to(PACKAGE).as_posix(): ast.unparse(ast.parse(path.read_text("utf-8")))
        for path in PACKAGE.rglob("*.py")
    }


def files_that_call(pattern):
    return {file for file, code in code_without_comments().items() if re.search(pattern, code)}


@pytest.mark.parametrize(
    ("pattern", "allowed"),
    [
        # Simulations run in processes of their own, and no screen starts one.
        (STARTS_A_THREAD, {"background.py", "simulation/jobs.py"}),
        (CHANGES_A_FILE, {"storage/disk.py", *WRITE_ELSEWHERE}),
        (r"\bplayer_folder\(", {"storage/home.py"}),
    ],
    ids=["threads", "changes", "paths"],
)
def test_nothing_goes_round_the_seams(pattern, allowed):
    assert files_that_call(pattern) == allowed


class LocklessDisk(disk.Disk):
    def lock(self, path, seconds):
        return lambda: None


class NoThreads(background.Background):
    def alarm(self, ring):
        """It never rings, as when the event loop gets no turn."""
        return SimpleNamespace(set=lambda seconds: None, close=lambda: None)


def test_a_run_is_saved_with_neither_locks_nor_threads(monkeypatch):
    monkeypatch.setattr(disk, "current", LocklessDisk())
    monkeypatch.setattr(background, "current", NoThreads())
    monkeypatch.setattr(threading.Thread, "start", lambda thread: pytest.fail("a thread"))
    monkeypatch.setitem(sys.modules, "filelock", None)
    put_run("run")
    with Session.open("run") as session:
        session.act(Flag((0, 2)))
        session.act(Flag((0, 2)))
        assert on_disk("run").voyage.view.actions == 1
    assert on_disk("run").voyage.view.actions == 2
