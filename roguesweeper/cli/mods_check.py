"""`mods check`: every problem of one mod, or of all packs."""

import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from roguesweeper.cli.progress import progress
from roguesweeper.engine.english import counted, listed
from roguesweeper.engine.errors import BadInput
from roguesweeper.mod_checks import (
    Measurement,
    all_notes,
    dealt_changes,
    miscalibrated,
    misleading_words,
    unfair,
)
from roguesweeper.packs.library import BrokenBase, Report, check_mod, load_library, preferred
from roguesweeper.packs.problems import Problem, printable
from roguesweeper.packs.reading.folders import pack_folders
from roguesweeper.packs.reading.pack import Pack
from roguesweeper.packs.shipped import base_folder
from roguesweeper.storage.home import mods_folder
from roguesweeper.storage.mod_editing import set_fields
from roguesweeper.storage.mods import disabled_mods, installed_mods, packs_in, player_packs


def run(args: Namespace) -> int:
    if args.write and args.path is None:
        raise BadInput("--write changes a mod's files, so name the mod: mods check ID --write")
    try:
        reports = _of_all() if args.path is None else list(_of_folder(_folder(args.path)))
    except BrokenBase as broken:
        return _verdict(_shown(broken.problems), "the base pack")
    found = _shown([problem for report in reports for problem in report.problems])
    found += _shown([problem for report in reports for problem in misleading_words(report)])
    checked = {report.pack.id for report in reports}
    for report in reports:
        # The mod that wins has a note of its own.
        notes = [lost.note for lost in report.cancelled if lost.by.pack not in checked]
        _noted([*all_notes(report), *notes])
    for report in reports:
        # A modder with a typo should not wait for the base pack's islands.
        if not (found and report.is_base):
            found += _dealt(report, write=args.write)
    names = ", ".join(dict.fromkeys(report.pack.id for report in reports))
    return _verdict(found, names)


def _of_all() -> list[Report]:
    mods, disabled = installed_mods(), disabled_mods()
    return [
        report if report.enabled else check_mod(report.pack, mods, disabled)
        for report in player_packs().reports
    ]


def _of_folder(folder: Path) -> Iterator[Report]:
    packs = packs_in(folder)
    base = Pack(base_folder())
    for pack in packs:
        if pack.id == base.id and not pack.folder.resolve().is_relative_to(mods_folder().resolve()):
            yield load_library(base=pack.folder).reports[0]
        else:
            yield check_mod(pack, [*packs, *_besides(packs)], disabled_mods())
    yield from _twins(packs)


def _twins(packs: Sequence[Pack]) -> Iterator[Report]:
    """Where a pack is installed, and another folder has its id."""
    mods, folders = installed_mods(), {pack.folder.resolve() for pack in packs}
    ids = {mod.id for mod in mods if mod.folder.resolve() in folders} - {Pack(base_folder()).id}
    if sum(mod.id in ids for mod in mods) > len(ids):
        reports = load_library(mods, disabled_mods() - ids).reports
        yield from (report for report in reports if report.twin and report.pack.id in ids)


def _besides(packs: Sequence[Pack]) -> list[Pack]:
    ids = {pack.id for pack in packs}
    return [mod for mod in installed_mods() if mod.id not in ids]


def _folder(text: str) -> Path:
    """A mod may be named by its folder, by one of its files, or by its id."""
    path = Path(text).expanduser()
    if path.is_dir():
        return path
    if path.exists():
        return next((parent for parent in path.parents if pack_folders(parent, depth=0)), path)
    if text == Pack(base_folder()).id:
        return base_folder()
    if mods := [mod for mod in installed_mods() if mod.id == text]:
        return preferred(mods).folder
    raise BadInput(printable(f"{text}: there is no such folder, and no mod has that id"))


def _dealt(report: Report, *, write: bool) -> int:
    changes = dealt_changes(report)
    problems: list[Problem] = []
    measured: list[Measurement] = []
    with progress(f"Dealing {report.pack.id}", len(changes)) as advance:
        for change in changes:
            if problem := unfair(report, change):
                problems.append(problem)
            elif not report.problems:
                measured += miscalibrated(report, change, always=write)
            advance(1)
    _noted([it.note for it in measured if not (write and it.place)])
    if write and not report.problems:
        problems += _written(measured)
    return _shown(problems)


def _written(measured: Sequence[Measurement]) -> Iterator[Problem]:
    """Writes each, and yields a problem for any that has to be written by hand."""
    for note, fields, place in measured:
        if place is None:
            continue
        try:
            set_fields(place, fields)
        except BadInput as cause:
            yield replace(note, message=f"{note.message} Do so by hand, since {cause}.")
        else:
            figures = listed(f"{name} = {value}" for name, value in fields.items())
            print(printable(f"{note.file}: {note.subject}: Wrote {figures}."), flush=True)
    if not measured:
        print("No par or score needs to be written.", file=sys.stderr)


def _noted(notes: Sequence[Problem]) -> None:
    _shown([replace(note, message=f"Note: {note.message}") for note in notes])


def _shown(problems: Sequence[Problem]) -> int:
    for problem in problems:
        print(problem, flush=True)
    return len(problems)


def _verdict(found: int, names: str) -> int:
    tally = counted(found, "problem(s)") if found else "no problems"
    print(f"Checked {names}: {tally}.", file=sys.stderr)
    return 1 if found else 0
