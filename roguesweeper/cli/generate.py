"""`generate`: rectangles that can be cleared from their start without a guess."""

import json
import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from pathlib import Path
from secrets import token_hex
from time import process_time
from typing import NamedTuple

from roguesweeper.cli import arguments
from roguesweeper.cli.streams import escaped, print_message
from roguesweeper.engine.board import Board
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.grid import Cell
from roguesweeper.engine.kinds import PLAIN, MineKind
from roguesweeper.engine.notation import clue_text
from roguesweeper.formats.catalogue import MBF
from roguesweeper.formats.writers import WRITERS, Writer
from roguesweeper.generator.necessity import necessity
from roguesweeper.generator.plain import MAX_SIDE
from roguesweeper.generator.puzzles import Puzzle, generate_under
from roguesweeper.generator.recipe import RulePart

_ROWS = "rows"
_NOT_NEEDED = "found no board that needs the rule, so this one does not; try more mines"


class _Rule(NamedTuple):
    id: str
    parts: tuple[RulePart, ...]
    words: str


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
    parser.add_argument("--rule", metavar="ID", help="an island rule from the loaded packs")
    parser.add_argument("--seed", metavar="S", help="any text; the same seed, the same boards")
    parser.add_argument(
        "--count", type=arguments.count, default=1, metavar="N", help="how many boards (default: 1)"
    )
    parser.add_argument(
        "--output",
        metavar="FILE",
        help="write to this new file, and not to standard output; an existing one is refused",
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
    pieces = _output(args, _writer(args))
    if _is_to_a_file(args):
        _save(Path(args.output).expanduser(), pieces)
    else:
        for piece in pieces:
            _print(piece)
    return 0


def _output(args: Namespace, writer: Writer) -> Iterator[str | bytes]:
    """Makes the boards one by one, and prints their captions to standard error."""
    seed = token_hex(4) if args.seed is None else args.seed
    wanted = args.kind or args.rule is not None
    kinds, rule = _look_up(args.kind or [], args.rule) if wanted else ({}, None)
    mines = args.mines + kinds.pop(PLAIN, 0)
    width, height = args.size
    for number in range(args.count):
        started = process_time()
        puzzle = generate_under(
            rule.parts if rule else (), width, height, mines, args.start, seed, number, kinds
        )
        milliseconds = round(1000 * (process_time() - started), 3)
        ruled = _rule_as_json(puzzle, rule) if rule else {}
        if ruled.get("needs_rule") is False:
            print_message(_NOT_NEEDED)
        if args.json:
            yield json.dumps(_as_json(puzzle) | ruled | {"ms": milliseconds, "seed": seed}) + "\n"
        else:
            if number:
                yield writer.between or ""
            else:
                print(_caption(puzzle, seed, args.format), file=sys.stderr)
            if rule:
                print(_rule_caption(puzzle, rule, is_first=not number), end="", file=sys.stderr)
            board = writer.write(puzzle.layout, puzzle.start)
            yield board
            if isinstance(board, str) and (warning := writer.warning(board)):
                print_message(warning)
    yield writer.ending


def _writer(args: Namespace) -> Writer:
    name = args.format or _ROWS
    if args.kind and name != _ROWS:
        args.usage_error(f"{name} has only plain mines, so it cannot go with --kind")
    if args.rule is not None and name != _ROWS:
        args.usage_error(f"{name} has no rules, so it cannot go with --rule")
    if args.count > 1 and WRITERS[name].between is None:
        args.usage_error(f"a file in {name} holds one board, so it cannot go with --count")
    if args.size[0] * args.size[1] < (fewest := WRITERS[name].fewest_cells) and all(args.size):
        args.usage_error(f"the program that reads {name} opens no board of under {fewest} cells")
    if name == MBF and not _is_to_a_file(args) and sys.stdout.isatty():
        args.usage_error("mbf is not text; name a file for it, as with --output board.mbf")
    return WRITERS[name]


def _is_to_a_file(args: Namespace) -> bool:
    return args.output not in (None, "-")


def _save(path: Path, pieces: Iterator[str | bytes]) -> None:
    """Write a new file, and leave none if a board cannot be made."""
    if path.exists():
        raise BadInput(f"{path} exists already; delete it, or give --output another name")
    file = path.open("xb")
    try:
        with file:
            file.writelines(piece.encode() if isinstance(piece, str) else piece for piece in pieces)
    except BaseException:
        path.unlink()
        raise


def _print(piece: str | bytes) -> None:
    if isinstance(piece, str) and piece.isascii():
        print(piece, end="", flush=True)
    else:
        # Emoji go out as UTF-8, whatever encoding the system gives to redirected output.
        sys.stdout.buffer.write(piece.encode() if isinstance(piece, str) else piece)
        sys.stdout.buffer.flush()


def _look_up(
    wanted: list[tuple[str, int]], rule_id: str | None
) -> tuple[dict[MineKind, int], _Rule | None]:
    # Imported late: loading the packs takes longer than making a hundred plain boards.
    from roguesweeper.storage.mods import player_packs

    packs = player_packs()
    for notice in packs.notices:
        print_message(notice)
    known = packs.content.mines
    kinds: dict[MineKind, int] = {}
    for name, count in wanted:
        if name not in known:
            raise BadInput(f"there is no kind of mine called {name!r}; choose {', '.join(known)}")
        kind = known[name].kind(name)
        kinds[kind] = kinds.get(kind, 0) + count
    if rule_id is None:
        return kinds, None
    rules = packs.content.rules
    if rule_id not in rules:
        raise BadInput(f"there is no rule called {rule_id!r}; choose {', '.join(rules)}")
    parts = rules[rule_id].parts
    words = " ".join(part.describe() for part in parts)
    return kinds, _Rule(rule_id, tuple(part.for_recipe() for part in parts), words)


def _as_json(puzzle: Puzzle) -> dict[str, object]:
    kinds = (stock.kind for stock in puzzle.layout.setup.stocks)
    return {
        "rows": puzzle.rows,
        "start": puzzle.start,
        "kinds": {
            kind.symbol: {"id": kind.id, "weight": kind.weight, "area": kind.area} for kind in kinds
        },
    }


def _rule_as_json(puzzle: Puzzle, rule: _Rule) -> dict[str, object]:
    layout, setup = puzzle.layout, puzzle.layout.setup
    marked = layout.grid.cells(setup.marked)
    clues = [layout.clue(cell) for cell in marked]
    fields: dict[str, object] = {
        "rule": rule.id,
        "marked": marked,
        "shows": [clue and clue_text(clue) for clue in clues],
    }
    if setup.regions:
        fields["regions"] = {it: layout.grid.cells(cells) for cells, it in setup.regions.items()}
    if setup.has_logic_rule:
        fields["needs_rule"] = necessity(Board.landed(layout, puzzle.start)).is_needed
    return fields


def _rule_caption(puzzle: Puzzle, rule: _Rule, is_first: bool) -> str:
    lines = [rule.words] if is_first else []
    setup = puzzle.layout.setup
    regions = [(f"Region {letter}", cells) for cells, letter in setup.regions.items()]
    for name, mask in (("Marked", setup.marked), *regions):
        if cells := setup.grid.cells(mask):
            lines.append(f"{name}: {' '.join(f'{row},{column}' for row, column in cells)}")
    return "".join(f"{line}\n" for line in lines)


def _caption(puzzle: Puzzle, seed: str, format_name: str | None) -> str:
    row, column = puzzle.start
    kinds = (stock.kind for stock in puzzle.layout.setup.stocks)
    legend = ", ".join(f"{kind.symbol} {kind.id}" for kind in kinds)
    caption = f"Start at {row},{column} (row and column, from 0). Seed {escaped(seed)}."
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
