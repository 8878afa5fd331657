"""`roguesweeper drill`: positions in which one pattern is the only way on."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import replace
from secrets import token_hex

from roguesweeper.cli import arguments
from roguesweeper.cli.streams import print_message
from roguesweeper.drills.course import Course, weakest_first
from roguesweeper.drills.dealer import Drill
from roguesweeper.drills.topics import RULES, Topic, topic_named, topics_of
from roguesweeper.storage.mods import player_packs
from roguesweeper.storage.profiles import load_profile
from roguesweeper.ui import launch, routes


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--pattern",
        metavar="P",
        help="such as 1-2-1 or mine-count, or the id of a mine or a rule (default: your weakest)",
    )
    parser.add_argument(
        "--count",
        type=arguments.positive,
        metavar="N",
        help="how many drills (default: no end, or 1 with --json)",
    )
    parser.add_argument("--seed", metavar="S", help="any text; the same seed gives the same drills")
    parser.add_argument("--json", action="store_true", help="print one JSON object a drill")
    parser.add_argument("--list", action="store_true", help="print what --pattern takes")


def run(args: Namespace) -> int:
    packs = player_packs()
    for notice in packs.notices:
        print_message(notice)
    topics = topics_of(packs.content)
    chosen = None if args.pattern is None else topic_named(args.pattern, topics)
    if args.list:
        _list([chosen] if chosen else topics, args.json)
    elif args.json:
        # Unless asked for, nothing is printed that `solve` could not take.
        plain = [topic for topic in topics if topic.is_plain]
        order = [chosen] if chosen else weakest_first(plain, load_profile().sightings)
        course = Course(order, token_hex(4) if args.seed is None else args.seed)
        for place in range(args.count or 1):
            named = {"pattern": course.topic(place).id, "seed": course.seed}
            print(json.dumps(named | _as_json(course.drill(place))), flush=True)
    else:
        return launch.run(routes.Drills(chosen.key if chosen else None, args.seed, args.count))
    return 0


def _list(topics: Sequence[Topic], as_json: bool) -> None:
    width = max(len(topic.id) for topic in topics)
    for topic in topics:
        fields = {"pattern": topic.id, "name": topic.name, "table": topic.table}
        print(
            json.dumps(fields) if as_json else f"{topic.id:{width}}  {topic.table:8}  {topic.name}"
        )


def _as_json(drill: Drill) -> dict[str, object]:
    view, cells = replace(drill.board.view, flags=0), drill.board.grid.cells
    fields: dict[str, object] = {
        "rows": view.rows(),
        "mines": view.mines,
        "safe": cells(drill.safe),
    }
    if drill.topic.table == RULES:
        totals = [{"cells": cells(line), "mines": mines} for line, mines in view.tallies]
        fields |= {"rule": drill.topic.entry, "marked": cells(view.setup.marked), "totals": totals}
    if not drill.topic.is_plain:
        fields["kinds"] = {
            stock.kind.symbol: {
                "id": stock.kind.id,
                "weight": stock.kind.weight,
                "area": stock.kind.area,
                "count": stock.count,
                "zone": cells(stock.zone),
            }
            for stock in view.setup.stocks
        }
    return fields
