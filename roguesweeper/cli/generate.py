"""`generate`: rectangles that can be cleared from their start without a guess."""

import json
import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from secrets import token_hex
from time import process_time

from roguesweeper.cli import arguments
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.grid import Cell
from roguesweeper.engine.kinds import PLAIN, MineKind
from roguesweeper.formats.catalogue import MBF
from roguesweeper.formats.writers import WRITERS, Writer
from roguesweeper.generator.plain import MAX_SIDE
from roguesweeper.generator.puzzles import Puzzle, generate

_ROWS = "rows"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--size",
        type=arguments.size,
        required=True,
        metavar="WxH",
        help=f"up to {MAX_SIDE}x{MAX_SIDE}",
    )
    parser.add_argument(
        "--mines", type=arguments.count, required=True, metavar="N", help="how many plain mines"
    )
    parser.add_argument(
        "--start", type=_cell, metavar="R,C", help="the blank first cell, from 0 (default: centre)"
    )
    parser.add_argument(
        "--kind",
        type=_kind_and_count,
        action="append",
        metavar="ID=N",
        help="add mines of a kind from the loaded packs; may be repeated",
    )
    parser.add_argument("--seed", metavar="S", help="any text; the same seed, the same boards")
    parser.add_argument(
        "--count", type=arguments.count, default=1, metavar="N", help="how many boards (default: 1)"
    )
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print one JSON object a board")
    output.add_argument(
        "--format",
        choices=WRITERS,
        type=str.lower,
        metavar="NAME",
        help=f"write the boards as one of {', '.join(WRITERS)} (default: rows)",
    )


def run(args: Namespace) -> int:
    writer = _writer(args)
    seed = token_hex(4) if args.seed is None else args.seed
    kinds = _look_up(args.kind) if args.kind else {}
    mines = args.mines + kinds.pop(PLAIN, 0)
    width, height = args.size
    for number in range(args.count):
        started = process_time()
        puzzle = generate(
            width, height, mines, start=args.start, seed=seed, number=number, kinds=kinds
        )
        milliseconds = round(1000 * (process_time() - started), 3)
        if args.json:
            print(json.dumps(_as_json(puzzle) | {"ms": milliseconds, "seed": seed}), flush=True)
        else:
            if number:
                _write(writer.between or "")
            else:
                print(_caption(puzzle, seed, args.format), file=sys.stderr)
            _write(writer.write(puzzle.layout, puzzle.start))
    _write(writer.ending)
    return 0


def _writer(args: Namespace) -> Writer:
    name = args.format or _ROWS
    if args.kind and name != _ROWS:
        args.usage_error(f"{name} has only plain mines, so it cannot go with --kind")
    if args.count > 1 and WRITERS[name].between is None:
        args.usage_error(f"a file in {name} holds one board, so it cannot go with --count")
    if name == MBF and sys.stdout.isatty():
        args.usage_error("mbf is not text; send it to a file, as with > board.mbf")
    return WRITERS[name]


def _write(piece: str | bytes) -> None:
    if isinstance(piece, str) and piece.isascii():
        print(piece, end="", flush=True)
    else:
        # Emoji go out as UTF-8, whatever encoding the system gives to redirected output.
        sys.stdout.buffer.write(piece.encode() if isinstance(piece, str) else piece)
        sys.stdout.buffer.flush()


def _look_up(wanted: list[tuple[str, int]]) -> dict[MineKind, int]:
    # Imported late: loading the packs takes longer than making a hundred plain boards.
    from roguesweeper.storage.mods import player_packs

    packs = player_packs()
    for notice in packs.notices:
        print(f"roguesweeper: {notice}", file=sys.stderr)
    known = packs.content.mines
    kinds: dict[MineKind, int] = {}
    for name, count in wanted:
        if name not in known:
            raise BadInput(f"there is no kind of mine called {name!r}; choose {', '.join(known)}")
        kind = known[name].kind(name)
        kinds[kind] = kinds.get(kind, 0) + count
    return kinds


def _as_json(puzzle: Puzzle) -> dict[str, object]:
    kinds = (stock.kind for stock in puzzle.layout.setup.stocks)
    return {
        "rows": puzzle.rows,
        "start": puzzle.start,
        "kinds": {
            kind.symbol: {"id": kind.id, "weight": kind.weight, "area": kind.area} for kind in kinds
        },
    }


def _caption(puzzle: Puzzle, seed: str, format_name: str | None) -> str:
    row, column = puzzle.start
    kinds = (stock.kind for stock in puzzle.layout.setup.stocks)
    legend = ", ".join(f"{kind.symbol} {kind.id}" for kind in kinds)
    caption = f"Start at {row},{column} (row and column, from 0). Seed {seed}."
    return f"{caption} Symbols: {legend}." if format_name in (None, _ROWS) else caption


def _cell(text: str) -> Cell:
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*,\s*([0-9]{1,9})\s*", text)
    if not match:
        raise ArgumentTypeError(f"{text!r} is not a cell; write ROW,COLUMN from 0, such as 0,0")
    return int(match[1]), int(match[2])


def _kind_and_count(text: str) -> tuple[str, int]:
    name, _, count = text.partition("=")
    if not name or not count:
        raise ArgumentTypeError(f"{text!r} is not a kind and a count; write ID=N")
    return name.strip(), arguments.count(count)
