"""`mods pack`, `mods install` and `mods remove`."""

import sys
from argparse import Namespace
from collections.abc import Collection
from pathlib import Path

from roguesweeper.cli.asking import agrees
from roguesweeper.engine.english import listed
from roguesweeper.engine.errors import BadInput
from roguesweeper.packs.library import preferred
from roguesweeper.packs.problems import printable
from roguesweeper.storage import mod_installing
from roguesweeper.storage.mod_packing import pack_mod
from roguesweeper.storage.mods import disabled_mods, mods_with_id, player_packs


def pack(args: Namespace) -> int:
    mod = preferred(mods_with_id(args.id, "packed"))
    print(printable(str(pack_mod(mod, Path(args.to).expanduser()))))
    _say(f"Packed {mod.id} {mod.version}. Others add it with: roguesweeper mods install FILE.zip")
    return 0


def install(args: Namespace) -> int:
    arrivals = mod_installing.install(Path(args.path).expanduser())
    for arrival in arrivals:
        off = f" It is disabled: roguesweeper mods enable {arrival.id}"
        _say(f"{arrival}{off if arrival.id in disabled_mods() else ''}")
    tell_of_fallout({arrival.id for arrival in arrivals})
    return 0


def remove(args: Namespace) -> int:
    mods = mods_with_id(args.id, "removed")
    places = listed(str(mod_installing.footprint(mod)) for mod in mods)
    if not (args.yes or agrees(printable(f"Delete {places} for good?"), usually=False)):
        raise BadInput(printable(f'"{args.id}" was not removed; answer y, or give --yes'))
    mod_installing.remove(mods)
    _say(f"Removed {args.id}. Runs in progress keep their content.")
    tell_of_fallout({args.id})
    return 0


def tell_of_fallout(changed: Collection[str]) -> None:
    """Say which of those mods, and of the ones that name them, are now left out."""
    for report in player_packs().reports:
        mod = report.pack
        named = (mod.id, *mod.requires, *(rival.id for rival in mod.mentions("conflicts")))
        if report.problems and any(mod_id in changed for mod_id in named):
            _say(report.notice)


def _say(words: str) -> None:
    print(printable(words), file=sys.stderr)
