"""How loading grows with the amount of content, and how soon a file past a limit is refused."""

import re
import shutil
from collections.abc import Callable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

import tomli
import tomli_w

from benchmarks.report import print_table
from roguesweeper.packs.library import load_library
from roguesweeper.packs.migrations import PACK_FORMAT
from roguesweeper.packs.reading.folders import MAX_FILE_BYTES
from roguesweeper.packs.reading.pack import Pack
from roguesweeper.packs.shipped import base_folder

TIMES = 10
ROUNDS = 9
_NEARLY_FULL = MAX_FILE_BYTES - 100
HOSTILE = {
    "A file of 50 MB": "#" * 50 * 2**20,
    "A million nested lists": "a = " + "[" * _NEARLY_FULL,
    "A key of half a million parts": "a" + ".a" * (_NEARLY_FULL // 2) + " = 1",
    "A number of a million digits": "a = " + "9" * _NEARLY_FULL,
    "A board a million cells wide": "[patch.bosses.old_claw]\nwidth = 1000000",
}


def main() -> None:
    with TemporaryDirectory() as temporary:
        root = Path(temporary)
        mods = [_renamed_copy(root, f"copy{number}") for number in range(1, TIMES)]
        cases = {
            "The base pack": lambda: load_library(),
            f"{TIMES} times it, as {TIMES} packs": lambda: load_library([Pack(m) for m in mods]),
            "Its TOML, parsed and nothing more": _parse_base,
        }
        assert not load_library([Pack(mod) for mod in mods]).notices
        best = _best_of(cases)
        base = best["The base pack"]
        rows = [(name, f"{ms:.0f} ms", f"{ms / base:.1f}x") for name, ms in best.items()]
        print_table(("Loading", "Time", "Against the base pack"), rows)
        print()
        refusals = [(name, f"{_refusal(root, text):.0f} ms") for name, text in HOSTILE.items()]
        print_table(("A mod with", "Refused, and the base pack loaded, in"), refusals)


def _best_of(cases: Mapping[str, Callable[[], object]]) -> dict[str, float]:
    """The cases take turns, so that a busy moment cannot favour one."""
    rounds = [{name: _ms(load) for name, load in cases.items()} for _ in range(ROUNDS)]
    return {name: min(times[name] for times in rounds) for name in cases}


def _ms(work: Callable[[], object]) -> float:
    start = process_time()
    work()
    return (process_time() - start) * 1000


def _parse_base() -> None:
    for file in base_folder().rglob("*.toml"):
        tomli.loads(file.read_text("utf-8"))


def _mod(folder: Path) -> Path:
    folder.mkdir(exist_ok=True)
    manifest = {"format": PACK_FORMAT, "id": folder.name, "name": "Copy", "version": "1"}
    (folder / "pack.toml").write_text(tomli_w.dumps(manifest))
    return folder


def _renamed_copy(root: Path, name: str) -> Path:
    """The base pack's own text, with every entry under a new id."""
    folder = _mod(Path(shutil.copytree(base_folder(), root / name)))
    for one_of_its_kind in ("voyage.toml", "story.toml"):
        (folder / one_of_its_kind).unlink()
    for file in folder.rglob("*.toml"):
        text = re.sub(r"(?m)^(\[+[a-z_]+\.)", rf"\1{name}_", file.read_text("utf-8"))
        file.write_text(text.replace('symbol = "*"', 'symbol = "m"'), "utf-8")
    return folder


def _refusal(root: Path, text: str) -> float:
    folder = _mod(root / "hostile")
    (folder / "main.toml").write_text(text)

    def load() -> None:
        assert "limit" in (notice := load_library([Pack(folder)]).notices[0]) or "to 30" in notice

    return _ms(load)
