"""`mods pack`, `mods install` and `mods remove`."""

import os
import sys
from argparse import Namespace
from collections.abc import Collection
from pathlib import Path

from roguesweeper.cli.asking import agrees, can_ask
from roguesweeper.engine.english import listed
from roguesweeper.engine.errors import BadInput
from roguesweeper.packs.library import preferred
from roguesweeper.packs.problems import printable
from roguesweeper.storage import mod_installing
from roguesweeper.storage.mod_packing import overwrite_warning, pack_mod, zip_path
from roguesweeper.storage.mods import disabled_mods, mods_with_id, player_packs


def pack(args: Namespace) -> int:
    mod = preferred(mods_with_id(args.id, "packed"))
    file = zip_path(mod, _path(args.to))
    if not args.yes:
        _confirm(overwrite_warning(mod, file), "packed")
    print(printable(str(pack_mod(mod, file))))
    _say(f"Packed {mod.id} {mod.version}. Others add it with: roguesweeper mods install FILE.zip")
    return 0


def install(args: Namespace) -> int:
    plan = mod_installing.plan_install(_path(args.path))
    if not args.yes:
        _confirm(plan.warning, "installed")
    mods = mod_installing.install(plan)
    for mod in mods:
        off = f" It is disabled: roguesweeper mods enable {mod.id}"
        _say(f"{mod}{off if mod.id in disabled_mods() else ''}")
    report_mods_left_out({mod.id for mod in mods})
    return 0


def remove(args: Namespace) -> int:
    mods = mods_with_id(args.id, "removed")
    places = listed(str(mod_installing.footprint(mod)) for mod in mods)
    question = printable(f"Delete {places} for good? {mod_installing.removal_warning(mods)}")
    if not (args.yes or agrees(question.strip(), usually=False)):
        raise BadInput(printable(f'"{args.id}" was not removed; answer y, or give --yes'))
    mod_installing.remove(mods)
    _say(f"Removed {args.id}. Runs in progress keep their content.")
    report_mods_left_out({args.id})
    return 0


def report_mods_left_out(changed: Collection[str]) -> None:
    """Say which of those mods, and of the ones that name them, are now left out."""
    for report in player_packs().reports:
        mod = report.pack
        named = (mod.id, *mod.requires, *(rival.id for rival in mod.mentions("conflicts")))
        if report.problems and any(mod_id in changed for mod_id in named):
            _say(report.notice)


def _confirm(warning: str | None, done: str) -> None:
    """Raises `BadInput` unless there is no warning, or the player agrees to it at a terminal."""
    if not warning:
        return
    if not can_ask():
        raise BadInput(f"nothing was {done}. {warning} Give --yes to go ahead")
    if not agrees(f"{warning} Go ahead?", usually=False):
        raise BadInput(f"nothing was {done}")


def _path(text: str) -> Path:
    """cmd.exe passes single quotes on, and Windows reads the end of `"a b\\"` as a quote."""
    unquoted = Path(text.strip("'\"")).expanduser()
    path = Path(text).expanduser()
    return unquoted if not os.path.lexists(path) and os.path.lexists(unquoted) else path


def _say(words: str) -> None:
    print(printable(words), file=sys.stderr)
