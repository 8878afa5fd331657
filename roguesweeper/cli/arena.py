"""`arena`: bots on the same random boards, and how often each wins."""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from secrets import token_hex

from rich.box import SIMPLE_HEAD
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from roguesweeper.cli import arguments
from roguesweeper.cli.progress import progress
from roguesweeper.cli.streams import escaped, print_message
from roguesweeper.simulation.arena import OPENINGS, STRONGEST, Score, arena
from roguesweeper.simulation.jobs import default_jobs
from roguesweeper.solver.bots import BOTS


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--bot",
        action="append",
        metavar="NAME",
        help=f"{', '.join(BOTS)}, or your own module:object; repeat it to compare "
        f"(default: {STRONGEST})",
    )
    parser.add_argument("--size", type=arguments.size, required=True, metavar="WxH")
    parser.add_argument("--mines", type=arguments.count, required=True, metavar="N")
    parser.add_argument("--games", type=arguments.positive, required=True, metavar="N")
    parser.add_argument(
        "--opening",
        choices=OPENINGS,
        default="corner",
        help="corner: the first cell, 0,0, is safe (default); zero: 3,3 opens an area",
    )
    parser.add_argument("--seed", metavar="S", help="any text; the same seed, the same boards")
    arguments.add_jobs(parser, default_jobs())
    parser.add_argument("--json", action="store_true", help="print one JSON object a bot")


def run(args: Namespace) -> int:
    bots = args.bot or [STRONGEST]
    seed = token_hex(4) if args.seed is None else args.seed
    if any(bot not in BOTS for bot in bots):
        sys.path.insert(0, str(Path.cwd()))
    width, height = args.size
    with progress("games", args.games * len(bots)) as advance:
        scores = arena(
            *bots,
            width=width,
            height=height,
            mines=args.mines,
            games=args.games,
            opening=args.opening,
            seed=seed,
            jobs=args.jobs,
            advance=advance,
        )
    for score in scores:
        if score.faults:
            lost = f"{score.bot} forfeited {score.faults} of {score.games} games"
            print_message(f"{lost}; {score.first_fault}")
        if args.json:
            print(json.dumps(_as_json(score, seed)))
    if not args.json:
        print(f"{width}x{height}, {args.mines} mines, {args.opening} opening, seed {escaped(seed)}")
        Console().print(_table(scores))
    return 0


def _as_json(score: Score, seed: str) -> dict[str, object]:
    return {
        "bot": score.bot,
        "games": score.games,
        "wins": score.wins,
        "cpu_seconds": round(score.cpu_seconds, 6),
        "interval": [round(bound, 6) for bound in score.interval],
        "faults": score.faults,
        "seed": seed,
    }


def _table(scores: list[Score]) -> Table:
    figures = ("Games", "Wins", "Win rate", "95% interval", "CPU s")
    columns = (Column(title, justify="right", no_wrap=True) for title in figures)
    table = Table(Column("Bot", overflow="fold"), *columns, box=SIMPLE_HEAD, show_edge=False)
    for score in scores:
        low, high = score.interval
        table.add_row(
            Text(escaped(score.bot)),
            str(score.games),
            str(score.wins),
            f"{score.wins / score.games:.1%}",
            f"{low:.1%} to {high:.1%}",
            f"{score.cpu_seconds:.1f}",
        )
    return table
