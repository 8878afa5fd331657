"""`solve`: what is certain in a position, and the odds of the rest."""

import json
import sys
from argparse import ArgumentParser, Namespace
from time import process_time

from roguesweeper.cli import arguments, position_files
from roguesweeper.cli.reading import add_file, read_lines
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.view import View
from roguesweeper.generator.plain import MAX_SIDE
from roguesweeper.solver.odds import Odds, odds


def configure(parser: ArgumentParser) -> None:
    forms = f"rows of 0 to 8 and ?, a .mine file or lines of JSON, up to {MAX_SIDE}x{MAX_SIDE}"
    add_file(parser, forms)
    parser.add_argument(
        "--mines",
        type=arguments.count,
        metavar="N",
        help="how many mines the whole board holds, unless the file says so",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object a position")


def run(args: Namespace) -> int:
    lines = read_lines(args.file)
    if position_files.is_json(lines):
        _solve_each(lines, args)
        return 0
    view = _only_position(position_files.without_empty_ends(lines), args)
    if args.json:
        print(json.dumps(_as_json(odds(view))))
    else:
        _report(view)
    return 0


def _only_position(lines: list[str], args: Namespace) -> View:
    if header := position_files.header_of(lines):
        if args.mines not in (None, header.mines):
            raise BadInput(f"the first line says {header.mines} mines, but --mines is {args.mines}")
        return position_files.read_mine_file(header, lines)
    view = position_files.read_rows(lines, args.mines or 0)
    if view.width > 1 and all(line.find(" ") == len(line) - 1 for line in lines):
        print("roguesweeper: the space that ends each row is read as a 0", file=sys.stderr)
    if args.mines is None:
        args.usage_error("--mines is needed: how many mines the whole board holds")
    return view


def _solve_each(lines: list[str], args: Namespace) -> None:
    """One result for each line, so that a bad one costs only itself."""
    problems = []
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            view = position_files.read_json_line(line, args.mines)
            if args.json:
                print(json.dumps(_timed(view)), flush=True)
            else:
                _report(view, f"Line {number}")
        except BadInput as error:
            problems.append(problem := f"line {number}: {error}")
            print(json.dumps({"error": problem}) if args.json else f"{problem}\n", flush=True)
    if problems:
        others = f" (and {len(problems) - 1} more)" if len(problems) > 1 else ""
        raise BadInput(problems[0] + others)


def _timed(view: View) -> dict[str, object]:
    started = process_time()
    result = odds(view)
    _ = result.table  # Worked out on first use, and part of solving.
    milliseconds = 1000 * (process_time() - started)
    return _as_json(result) | {"ms": round(milliseconds, 3)}


def _as_json(result: Odds) -> dict[str, object]:
    return {
        "safe": sorted(result.safe),
        "mines": sorted(result.mines),
        "p": result.table,
        "exact": result.exact,
    }


def _report(view: View, title: str = "") -> None:
    # Imported late: scripts that ask for JSON need neither colours nor sentences.
    from roguesweeper.cli.odds_report import print_report

    result = odds(view)
    if title:
        print(title)
    print_report(view, result)
    if title:
        print()
