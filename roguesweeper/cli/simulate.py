"""`simulate`: whole voyages played by a captain, and how they went."""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from secrets import token_hex

from roguesweeper.campaign.mode import Mode
from roguesweeper.campaign.record import Total
from roguesweeper.cli import arguments
from roguesweeper.cli.progress import progress
from roguesweeper.cli.streams import escaped, print_message
from roguesweeper.cli.voyage_report import in_a_line, print_comparison, print_report
from roguesweeper.engine.english import listed
from roguesweeper.engine.errors import BadInput
from roguesweeper.packs.library import Library, load_library
from roguesweeper.simulation.captains import EXPERT, STYLES
from roguesweeper.simulation.jobs import default_jobs
from roguesweeper.simulation.statistics import percentile
from roguesweeper.simulation.stop_log import StopLog
from roguesweeper.simulation.voyages import (
    Comparison,
    Orders,
    Outcome,
    Summary,
    compare,
    find_build,
    sail_each,
    set_out,
    simulate,
)
from roguesweeper.storage.mods import disabled_mods, installed_mods, player_packs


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
    parser.add_argument("--challenge", metavar="ID", help="with its ship, gear, rank and twist")
    parser.add_argument("--short", action="store_true", help="voyages of one sea")
    parser.add_argument(
        "--island", metavar="ID", help="play this island or boss alone, without the ship's gear"
    )
    parser.add_argument("--build", metavar="NAME", help="prefer the relics and tools with this tag")
    parser.add_argument("--seed", metavar="S", help="any text; voyage 3 has the seed S-3")
    arguments.add_jobs(parser, default_jobs())
    parser.add_argument(
        "--relic",
        action="append",
        default=[],
        metavar="ID",
        help="start every voyage with this relic; may be repeated",
    )
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--each", action="store_true", help="one line a voyage, and no totals")
    output.add_argument(
        "--compare-relic", metavar="ID", help="sail each seed with and without this relic"
    )
    output.add_argument(
        "--compare-mod", metavar="ID", help="sail each seed with and without this mod"
    )
    parser.add_argument("--json", action="store_true", help="print JSON, one object a line")


def run(args: Namespace) -> int:
    packs = player_packs() if args.compare_mod is None else _packs_with(args.compare_mod)
    for notice in packs.notices:
        print_message(notice)
    build = None if args.build is None else find_build(packs.content, args.build)
    orders = Orders(packs.content, args.captain, args.ship, args.rank, build, tuple(args.relic))
    orders = replace(orders, mode=Mode(args.challenge, args.short), island=args.island)
    seed = token_hex(4) if args.seed is None else args.seed
    if args.each:
        for voyage in sail_each(orders, args.runs, seed, args.jobs):
            (outcome,) = voyage.outcomes
            line = json.dumps(_each_json(outcome)) if args.json else escaped(in_a_line(outcome))
            print(line, flush=True)
    elif args.compare_relic is not None:
        others = tuple(relic for relic in orders.relics if relic != args.compare_relic)
        having = replace(orders, relics=(*others, args.compare_relic))
        if args.compare_relic in set_out(replace(orders, relics=others), seed).view.relics:
            raise BadInput(f"the ship starts with {args.compare_relic}, so it cannot sail without")
        _compare(args, args.compare_relic, having, replace(orders, relics=others), seed)
    elif args.compare_mod is not None:
        lacking = load_library(installed_mods(), disabled_mods() | {args.compare_mod})
        for notice in lacking.notices:
            if notice not in packs.notices:
                print_message(f"without {args.compare_mod}, {notice}")
        _compare(args, args.compare_mod, orders, replace(orders, content=lacking.content), seed)
    else:
        with progress("voyages", args.runs) as advance:
            summary = simulate(orders, args.runs, seed, args.jobs, advance)
        if args.json:
            print(json.dumps(_as_json(summary)))
        else:
            print_report(orders, escaped(seed), summary)
    return 0


def _packs_with(mod: str) -> Library:
    """The player's packs with that mod among them, even if it is switched off."""
    packs = load_library(installed_mods(), disabled_mods() - {mod})
    reports = [report for report in packs.reports if not report.is_base]
    report = next((report for report in reports if report.pack.id == mod), None)
    if report is None:
        known = listed([report.pack.id for report in reports]) or "none"
        raise BadInput(f"there is no mod {mod!r}; the installed mods are {known}")
    if report.problems:
        raise BadInput(report.notice)
    return packs


def _compare(args: Namespace, subject: str, having: Orders, lacking: Orders, seed: str) -> None:
    set_out(having, seed)
    try:
        set_out(lacking, seed)
    except BadInput as error:
        raise BadInput(f"without {subject}, {error}") from None
    with progress("voyages", 2 * args.runs) as advance:
        comparison = compare(having, lacking, args.runs, seed, args.jobs, advance)
    if args.json:
        print(json.dumps(_comparison_json(comparison)))
    else:
        print_comparison(lacking, escaped(seed), subject, comparison)


def _each_json(outcome: Outcome) -> dict[str, object]:
    return {
        "seed": outcome.seed,
        "won": outcome.won,
        "score": outcome.score,
        "coins_left": outcome.coins_left,
        "forced_guesses": outcome.forced_guesses,
        "relics": outcome.relics,
        "stops": [_stop_json(stop) for stop in outcome.stops],
    }


def _stop_json(stop: StopLog) -> dict[str, object]:
    result = stop.result
    return {
        "sea": result.sea + 1,
        "boss": result.boss,
        "score": result.score,
        "quota": result.quota,
        "digs": result.digs,
        "insights": result.insights,
        "lucky": result.lucky,
        "hull_lost": result.hull_lost,
        "moves": stop.moves,
        "island": stop.island,
        "in_storm": stop.in_storm,
        "opened": stop.opened,
        "safe_cells": stop.safe_cells,
        "fires": result.fires,
        "fired": stop.fired,
        "foes": stop.foes,
        "sunk": result.sunk,
        "arrived": stop.arrived,
        "sunk_near": stop.sunk_near,
        "elite": stop.elite,
    }


def _comparison_json(comparison: Comparison) -> dict[str, object]:
    differences = {"wins": comparison.wins, "score": comparison.score}
    return {
        "with": _as_json(comparison.having),
        "without": _as_json(comparison.lacking),
        **{
            name: {**it._asdict(), "p": it.chance, "more_than_noise": it.is_real}
            for name, it in differences.items()
        },
    }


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
        "insights": totals[Total.INSIGHTS],
        "lucky": totals[Total.LUCKY],
        "median_score": percentile(summary.scores, 50),
        "total_score": sum(summary.scores),
        **summary.play,
    }
