"""`mods`: list, create, check, switch, try and share mods."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from roguesweeper.cli import mods_check, mods_sharing, mods_show
from roguesweeper.packs.library import Report
from roguesweeper.packs.manual.reference import reference_text
from roguesweeper.packs.manual.schema import schema_text
from roguesweeper.packs.problems import printable
from roguesweeper.packs.reading.changes import Verb
from roguesweeper.packs.reading.pack import Pack
from roguesweeper.packs.shipped import base_folder
from roguesweeper.storage.mods import create_mod, mods_with_id, player_packs, set_enabled
from roguesweeper.ui import launch
from roguesweeper.ui.mods.trial_setup import route_to_try


def configure(parser: ArgumentParser) -> None:
    commands = parser.add_subparsers(metavar="COMMAND", required=True)

    def command(name: str, summary: str, handle: Callable[[Namespace], int]) -> ArgumentParser:
        added = commands.add_parser(name, help=summary, description=f"{summary}.")
        added.set_defaults(handle=handle)
        return added

    listing = command("list", "list the packs in load order", _list)
    listing.add_argument("--json", action="store_true", help="print one JSON object a pack")
    command("new", "write a small working mod in mods/ID/", _new).add_argument("id", metavar="ID")
    check = command("check", "list every problem, with its file and line", mods_check.run)
    check.add_argument("path", nargs="?", metavar="PATH", help="one mod; all packs if left out")
    check.add_argument("--write", action="store_true", help="write the measured par and score")
    show = command("show", "print an entry as TOML, after every patch", mods_show.run)
    show.add_argument("entry", metavar="[TYPE:]ID", help="such as keg, mine:keg, or voyage")
    for name, summary in (("enable", "switch a mod on"), ("disable", "switch a mod off")):
        switch = command(name, f"{summary} for new voyages", _switch)
        switch.add_argument("id", metavar="ID")
        switch.set_defaults(enabled=name == "enable")
    pack = command("pack", "check a mod, and write it as one file to share", mods_sharing.pack)
    pack.add_argument("id", metavar="ID")
    pack.add_argument("--to", default=".", metavar="FILE.zip", help="ID-VERSION.zip if left out")
    pack.add_argument("-y", "--yes", action="store_true", help="overwrite another file unasked")
    install = command("install", "add a mod, or a newer version of one", mods_sharing.install)
    install.add_argument("path", metavar="PATH", help="a zip or a folder")
    install.add_argument("-y", "--yes", action="store_true", help="replace your own files unasked")
    remove = command("remove", "delete a mod's folder", mods_sharing.remove)
    remove.add_argument("id", metavar="ID")
    remove.add_argument("-y", "--yes", action="store_true", help="do not ask first")
    trial = command("try", "play one island with some entries, such as a mine and a relic", _try)
    trial.add_argument("subjects", nargs="+", metavar="[TYPE:]ID", help="such as keg, or mine:keg")
    trial.add_argument("--seed", metavar="S", help="any text; the same one deals the same island")
    trial.add_argument("--stage", type=int, default=1, metavar="N", help="start a boss there")
    command("schema", "print the JSON Schema of a content file", lambda _: _write(schema_text()))
    command("reference", "print the modding reference", lambda _: _write(reference_text()))


def run(args: Namespace) -> int:
    status: int = args.handle(args)
    return status


def _write(text: str) -> int:
    sys.stdout.write(text)
    return 0


def _list(args: Namespace) -> int:
    library = player_packs()
    width = max(len(report.pack.id) for report in library.reports)
    for report in library.reports:
        pack = report.pack
        if args.json:
            print(json.dumps(_facts(report)))
        else:
            title = f"{pack.name} {pack.version}".strip()
            print(f"{pack.id:{width}}  {report.state:8}  {title}: {pack.summary()}")
    for notice in library.notices:
        print(notice, file=sys.stderr)
    return 0


def _facts(report: Report) -> dict[str, object]:
    pack = report.pack
    return {
        "id": pack.id,
        "name": pack.name,
        "version": pack.version or None,
        "path": str(pack.folder),
        "requires": pack.requires,
        "ranges": {need.id: need.versions for need in pack.mentions("requires") if need.versions},
        "after": [other.id for other in pack.mentions("after")],
        "conflicts": [rival.id for rival in pack.mentions("conflicts")],
        "enabled": report.enabled,
        "loaded": report.loaded,
        "problems": len(report.problems),
        "counts": pack.counts(Verb.ADD, Verb.REPLACE),
        "patches": pack.counts(Verb.PATCH),
        "removals": pack.counts(Verb.REMOVE),
    }


def _new(args: Namespace) -> int:
    folder = create_mod(args.id)
    print(printable(str(folder)))
    mine = next(c.key.id for c in Pack(folder).body.changes if c.key.type == "mines")
    print(f"Edit its files, and see its mine with: roguesweeper mods try {mine}", file=sys.stderr)
    return 0


def _switch(args: Namespace) -> int:
    if not (args.enabled and args.id == Pack(base_folder()).id):
        mods_with_id(args.id, "disabled")
    set_enabled(args.id, enabled=args.enabled)
    state = "enabled" if args.enabled else "disabled"
    print(f"{args.id} is {state}. Runs in progress keep their content.", file=sys.stderr)
    mods_sharing.report_mods_left_out({args.id})
    return 0


def _try(args: Namespace) -> int:
    return launch.run(route_to_try(args.subjects, args.seed, args.stage))
