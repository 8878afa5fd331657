"""`solve`: what is certain in a position, and the odds of the rest."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from itertools import chain
from time import process_time

from roguesweeper.cli import arguments
from roguesweeper.cli.progress import progress
from roguesweeper.cli.reading import add_file, opened
from roguesweeper.cli.streams import print_message
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.view import View
from roguesweeper.formats.catalogue import InputBoard, read_boards
from roguesweeper.formats.meaning import NoTotal, position_of
from roguesweeper.formats.sheet import Sheet, Want
from roguesweeper.solver.odds import Odds, odds
from roguesweeper.solver.odds.listing import counted
from roguesweeper.solver.odds.position import Component, Position
from roguesweeper.solver.odds.result import odds_of
from roguesweeper.solver.odds.sweep import Counted

_INSTANT_CELLS = 800
"""A board up to this size is solved before a progress bar could be seen."""


def configure(parser: ArgumentParser) -> None:
    side = Want.POSITION.value
    add_file(parser, f"rows of 0 to 8 and ?, or another format, up to {side}x{side}")
    parser.add_argument(
        "--mines",
        type=arguments.count,
        metavar="N",
        help="how many mines the whole board holds, unless the file says so",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object a position")


def run(args: Namespace) -> int:
    with opened(args.file) as stream:
        found = read_boards(stream, Want.POSITION, args.format)
        if not (first := next(found, None)):
            raise BadInput("the board is empty")
        if first.line:
            _solve_lines(chain([first], found), args)
            return 0
        sheets = [entry.sheet() for entry in (first, *found)]
    for number, sheet in enumerate(sheets, 1):
        view = _position(sheet, args)
        if args.json:
            print(json.dumps(_as_json(_odds(view))))
        else:
            _report(view, f"Board {number}" if len(sheets) > 1 else "")
    return 0


def _position(sheet: Sheet, args: Namespace) -> View:
    try:
        view, notes = position_of(sheet, args.mines)
    except NoTotal:
        args.usage_error("--mines is needed: how many mines the whole board holds")
    if args.mines not in (None, view.mines):
        raise BadInput(f"the file says {view.mines} mines, but --mines is {args.mines}")
    for note in notes:
        print_message(note)
    return view


def _solve_lines(lines: Iterable[InputBoard], args: Namespace) -> None:
    """Print a result or an error for each line of JSON, and fail at the end if any was bad."""
    first_problem, problems = "", 0
    for entry in lines:
        try:
            view = _position_of_line(entry, args.mines)
            if args.json:
                print(json.dumps(_timed(view)), flush=True)
            else:
                _report(view, f"Line {entry.line}")
        except BadInput as error:
            problem = f"line {entry.line}: {error}"
            first_problem, problems = first_problem or problem, problems + 1
            print(json.dumps({"error": problem}) if args.json else f"{problem}\n", flush=True)
    if problems:
        raise BadInput(first_problem + (f" (and {problems - 1} more)" if problems > 1 else ""))


def _position_of_line(entry: InputBoard, usual_mines: int | None) -> View:
    try:
        return position_of(entry.sheet(), usual_mines).view
    except NoTotal:
        raise BadInput('"mines" must be a whole number of 0 or more') from None


def _odds(view: View) -> Odds:
    if view.width * view.height <= _INSTANT_CELLS:
        return odds(view)
    position = Position.of(view).settled()
    clues = position.opened & view.grid.grow(position.unknown)
    with progress("Counting layouts", clues.bit_count()) as advance:

        def count_and_advance(component: Component, limit: int) -> Counted:
            try:
                return counted(component, limit)
            finally:
                advance(component.clues.bit_count())

        return odds_of(Position.of(view), sweeper=count_and_advance)


def _timed(view: View) -> dict[str, object]:
    started = process_time()
    result = _odds(view)
    _ = result.table  # Worked out on first use, and part of solving.
    milliseconds = 1000 * (process_time() - started)
    return _as_json(result) | {"ms": round(milliseconds, 3)}


def _as_json(result: Odds) -> dict[str, object]:
    return {
        "safe": sorted(result.safe),
        "mines": sorted(result.mines),
        "plain": result.grid.cells(result.plain_mask),
        "p": result.table,
        "exact": result.exact,
    }


def _report(view: View, title: str = "") -> None:
    # Imported late: scripts that ask for JSON need neither colours nor sentences.
    from roguesweeper.cli.odds_report import print_report

    result = _odds(view)
    if title:
        print(title)
    print_report(view, result)
    if title:
        print()
