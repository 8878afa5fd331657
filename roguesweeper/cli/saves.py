"""`saves`: list, show, restore and delete runs."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from typing import TypeVar

import oslex
from rich.cells import cell_len, set_cell_size

from roguesweeper.campaign.powers.stats import max_hull
from roguesweeper.campaign.voyage_words import sea_name, whereabouts
from roguesweeper.cli.asking import agrees, can_ask
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.figures import in_short
from roguesweeper.packs.problems import printable
from roguesweeper.storage.documents import Damaged
from roguesweeper.storage.home import saves_folder
from roguesweeper.storage.runs import find_run
from roguesweeper.storage.saves import (
    Summary,
    delete_run,
    deletion_warning,
    restore_run,
    summaries,
    summary,
)

T = TypeVar("T")

_COLUMNS = ("NAME", "STATUS", "SHIP", "SEA", "HULL", "SCORE", "SAVED", "SEED")


def configure(parser: ArgumentParser) -> None:
    parser.set_defaults(verb=_list, json=False)
    verbs = parser.add_subparsers(metavar="VERB")
    for name, verb, about in (
        ("list", _list, "list every run, the latest first (the default)"),
        ("show", _show, "show one run, even while it is being played"),
        ("restore", _restore, "replace a damaged save with its backup"),
        ("delete", _delete, "delete a run and its backup"),
    ):
        command = verbs.add_parser(name, help=about, description=f"{about.capitalize()}.")
        command.set_defaults(verb=verb)
        if verb is not _list:
            command.add_argument("name", metavar="NAME", help="the name of the run")
        if verb in (_list, _show):
            command.add_argument("--json", action="store_true", help="one JSON object a run")
        if verb is _delete:
            command.add_argument("-y", "--yes", action="store_true", help="do not ask first")


def run(args: Namespace) -> int:
    args.verb(args)
    return 0


def offering_backup(attempt: Callable[[], T]) -> T:
    """If `attempt` meets a damaged file, offer to repair it and try again."""
    while True:
        try:
            return attempt()
        except Damaged as damage:
            if damage.repair is None:
                raise
            if not can_ask():
                raise BadInput(f"{damage} Run this in a terminal to be offered a way on.") from None
            print(damage, file=sys.stderr)
            if not agrees(damage.offer, usually=damage.has_backup):
                raise BadInput(f"{printable(damage.path.name)} is left as it is") from None
            damage.repair()


def _list(args: Namespace) -> None:
    runs = summaries()
    if args.json:
        for each in runs:
            print(json.dumps(_brief(each)))
        return
    if not runs:
        print(f"There are no runs in {saves_folder()}.", file=sys.stderr)
        return
    rows = [_COLUMNS, *(tuple(map(printable, _row(each))) for each in runs)]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(set_cell_size, row, widths)).rstrip())
    sys.stdout.flush()
    for each in runs:
        if each.problem:
            print(_complaint(each), file=sys.stderr)


def _show(args: Namespace) -> None:
    shown = summary(find_run(args.name))
    facts = _brief(shown) | _details(shown)
    if args.json:
        print(json.dumps(facts))
    elif shown.view:
        for name, value in facts.items():
            text = ", ".join(value) or "none" if isinstance(value, list) else str(value)
            print(f"{name:<9}{printable('none' if value is None else text)}")
    if shown.problem:
        raise BadInput(_complaint(shown))


def _restore(args: Namespace) -> None:
    name = find_run(args.name)
    if summary(name).view:
        raise BadInput(f"the run {name!r} is not damaged, so it is left as it is")
    restore_run(name)
    print(f"Restored {name!r} from its backup. The damaged file is kept.", file=sys.stderr)


def _delete(args: Namespace) -> None:
    name = find_run(args.name)
    question = f"Delete the run {name!r} for good? {deletion_warning(name)}"
    if args.yes or agrees(question.strip(), usually=False):
        offering_backup(lambda: delete_run(name))
        print(f"Deleted {name!r}.", file=sys.stderr)
    else:
        raise BadInput(f"{name!r} was not deleted; answer y, or give --yes")


def _complaint(run: Summary) -> str:
    restorable = isinstance(run.problem, Damaged) and run.problem.has_backup
    name = f"{'-- ' if run.name.startswith('-') else ''}{oslex.quote(printable(run.name))}"
    advice = f" `roguesweeper saves restore {name}` puts the backup in its place."
    return f"{run.problem}{advice if restorable else ''}"


def _brief(run: Summary) -> dict[str, object]:
    return {
        "name": run.name,
        "path": str(run.path),
        "format": run.heading.format,
        "seed": run.view.seed if run.view else run.heading.seed,
        "status": run.status,
        "score": _score(run),
    } | ({"problem": str(run.problem)} if run.problem else {})


def _score(run: Summary) -> int | None:
    """The score of the islands left so far; None if the run is unreadable."""
    return run.view.record.score if run.view else None


def _details(run: Summary) -> dict[str, object]:
    view = run.view
    if view is None:
        return dict.fromkeys(("hull", "coins", "actions"))
    return {
        "hull": view.hull,
        "coins": view.coins,
        "actions": view.actions,
        "ship": view.ship,
        "rank": view.rank,
        "phase": view.phase.value,
        "where": whereabouts(view),
        "relics": list(view.relics),
        "tools": list(view.tools),
        "mods": [f"{mod.id} {mod.version}" for mod in view.mods],
        "saved": run.date,
    }


def _row(run: Summary) -> tuple[str, ...]:
    view = run.view
    if view is None:
        return run.name, run.status, "-", "-", "-", "-", run.date, run.heading.seed or "-"
    ship, hull = view.content.name_of("ships", view.ship), f"{view.hull}/{max_hull(view)}"
    score = "-" if (points := _score(run)) is None else in_short(points)
    return run.name, run.status, ship, sea_name(view), hull, score, run.date, view.seed
