"""`simulate`: whole voyages played by a captain, and how they went."""

import json
import sys
from argparse import ArgumentParser, Namespace
from secrets import token_hex

from roguesweeper.campaign.state import Total
from roguesweeper.cli import arguments
from roguesweeper.cli.progress import progress
from roguesweeper.cli.voyage_report import print_report
from roguesweeper.simulation.captains import EXPERT, STYLES
from roguesweeper.simulation.jobs import default_jobs
from roguesweeper.simulation.voyages import Orders, Summary, find_build, simulate
from roguesweeper.storage.mods import player_packs


def configure(parser: ArgumentParser) -> None:
    captains = "; ".join(f"{name}: {style.summary}" for name, style in STYLES.items())
    parser.add_argument(
        "--runs", type=arguments.positive, required=True, metavar="N", help="how many voyages"
    )
    parser.add_argument(
        "--captain", default=EXPERT, metavar="NAME", help=f"{captains} (default: {EXPERT})"
    )
    parser.add_argument("--ship", metavar="ID", help="any ship, unlocked or not")
    parser.add_argument("--rank", type=int, default=0, metavar="N", help="any rank (default: 0)")
    parser.add_argument("--build", metavar="NAME", help="prefer the relics and tools of one build")
    parser.add_argument("--seed", metavar="S", help="any text; voyage 3 has the seed S-3")
    arguments.add_jobs(parser, default_jobs())
    parser.add_argument("--json", action="store_true", help="print one JSON object of totals")


def run(args: Namespace) -> int:
    packs = player_packs()
    for notice in packs.notices:
        print(f"roguesweeper: {notice}", file=sys.stderr)
    build = None if args.build is None else find_build(packs.content, args.build)
    orders = Orders(packs.content, args.captain, args.ship, args.rank, build)
    seed = token_hex(4) if args.seed is None else args.seed
    with progress("voyages", args.runs) as advance:
        summary = simulate(orders, args.runs, seed, args.jobs, advance)
    if args.json:
        print(json.dumps(_as_json(summary)))
    else:
        print_report(orders, seed, summary)
    return 0


def _as_json(summary: Summary) -> dict[str, int]:
    totals = summary.totals
    return {
        "runs": summary.runs,
        "wins": summary.wins,
        "mine_hits": totals[Total.HITS],
        "forced_guesses": summary.forced_guesses,
        "islands": totals[Total.ISLANDS],
        "bosses": totals[Total.BOSSES],
        "digs": totals[Total.DIGS],
        "chests": totals[Total.CHESTS],
        "tool_uses": totals[Total.TOOL_USES],
        "coins": totals[Total.COINS],
    }
