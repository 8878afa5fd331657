"""The compiled programs that the solver and the generator are measured against, if installed."""

import os
import shutil
import subprocess
from collections.abc import Callable
from importlib import import_module
from time import process_time
from types import ModuleType

MISSING = "not installed"


def toollib() -> ModuleType | None:
    try:
        return import_module("ms_toollib")
    except ImportError:
        return None


def sgt_mines() -> str | None:
    """Debian keeps it in a folder that is often left off the path."""
    return shutil.which("sgt-mines") or shutil.which("sgt-mines", path="/usr/games")


def cpu_ms(work: Callable[..., object], *arguments: object) -> float:
    started = process_time()
    work(*arguments)
    return 1000 * (process_time() - started)


def child_cpu_ms(command: list[str]) -> float:
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as child:
        usage = os.wait4(child.pid, 0)[2]
    return 1000 * (usage.ru_utime + usage.ru_stime)


def beside(ours: float, theirs: float | None) -> str:
    """A peer's time, and ours as a multiple of it."""
    return MISSING if theirs is None else f"{theirs:.2f} ms ({ours / theirs:.2f}x)"
