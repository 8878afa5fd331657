"""`roguesweeper puzzle`: list, prove and play set puzzles."""

import json
from argparse import ArgumentParser, Namespace

from roguesweeper.campaign.planned_move import PlannedMove
from roguesweeper.cli import reading
from roguesweeper.cli.streams import print_message
from roguesweeper.engine.english import counted
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.text import decode
from roguesweeper.puzzles.puzzle import SetPuzzle
from roguesweeper.puzzles.search import prove
from roguesweeper.puzzles.wording import move_words
from roguesweeper.storage.puzzle_codes import MOST_CHARACTERS, code_of, read_code
from roguesweeper.storage.puzzles import Listed, find_puzzles, installed_puzzles, playable
from roguesweeper.ui import launch, routes


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "puzzle", nargs="?", metavar="ID|FILE|CODE", help="- reads a code from standard input"
    )
    modes = parser.add_mutually_exclusive_group()
    modes.add_argument("--list", action="store_true", help="print the puzzles")
    modes.add_argument("--check", action="store_true", help="prove one, and print a solution")
    parser.add_argument("--json", action="store_true", help="print one JSON object a puzzle")


def run(args: Namespace) -> int:
    if args.check and args.puzzle is None:
        args.usage_error("--check needs an ID, a FILE or a CODE")
    if args.json and not (args.list or args.check):
        args.usage_error("--json goes with --list or --check")
    if args.puzzle == "-":
        with reading.opened("-") as stream:
            found = [Listed(read_code(decode(stream.read(4 * MOST_CHARACTERS))))]
    elif args.puzzle is not None:
        found = find_puzzles(args.puzzle)
    elif args.list:
        found, notices = installed_puzzles()
        for notice in notices:
            print_message(notice)
    else:
        return launch.run(routes.Puzzles())
    if args.list:
        return _list(found, args.json)
    if args.check:
        return max(_check(it, args.json) for it in found)
    if len(found) > 1:
        return launch.run(routes.Puzzles(found))
    return launch.run(routes.Puzzle(playable(found[0])))


def _list(found: list[Listed], as_json: bool) -> int:
    """One that fails its proof is left out of the JSON, which has no figure for it."""
    width = max((len(it.id or "") for it in found), default=0)
    for listed in found:
        puzzle = listed.puzzle
        if not as_json:
            limit = counted(puzzle.limit, "move(s)") if puzzle.limit else "no limit"
            print(f"{listed.id or '':{width}}  {listed.set}: {puzzle.name}, {limit}")
            continue
        try:
            print(json.dumps(_facts(listed, len(prove(puzzle).moves))), flush=True)
        except BadInput as cause:
            print_message(f"The puzzle {listed.id or puzzle.name} is left out: {cause}.")
    return 0


def _check(listed: Listed, as_json: bool) -> int:
    puzzle = listed.puzzle
    try:
        moves, is_fewest = prove(puzzle)
    except BadInput as cause:
        print_message(f"{listed.id or puzzle.name}: {cause}")
        return 1
    if as_json:
        solution = [_move_facts(puzzle, move) for move in moves]
        print(json.dumps(_facts(listed, len(moves)) | {"fewest": is_fewest, "solution": solution}))
        return 0
    fewest = ", the fewest" if is_fewest else "; it is too large to be searched for the fewest"
    print(f"{puzzle.name}: solved with no guess in {counted(len(moves), 'move(s)')}{fewest}.")
    for number, move in enumerate(moves, start=1):
        print(f"{number:>3}. {move_words(puzzle, move)}")
    return 0


def _facts(listed: Listed, moves: int) -> dict[str, object]:
    puzzle = listed.puzzle
    return {
        "id": listed.id,
        "name": puzzle.name,
        "set": listed.set or None,
        "moves": moves,
        "limit": puzzle.limit,
        "code": code_of(puzzle),
    }


def _move_facts(puzzle: SetPuzzle, move: PlannedMove) -> dict[str, object]:
    cell = {"cell": move.cell}
    if move.tool:
        return {"move": "tool", **cell, "tool": move.tool}
    if move.chain:
        return {
            "move": "fire",
            **cell,
            "chain": puzzle.board.grid.cells(move.chain),
        }
    return {"move": "dig", **cell}
