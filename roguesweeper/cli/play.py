"""`roguesweeper play`: start a voyage at once."""

from argparse import ArgumentParser, Namespace
from functools import partial

from roguesweeper.campaign.mode import Mode
from roguesweeper.campaign.setting_out import set_out
from roguesweeper.cli.resume import sail
from roguesweeper.cli.saves import offering_backup
from roguesweeper.engine.errors import BadInput
from roguesweeper.session import Session
from roguesweeper.storage.loaded import load_content
from roguesweeper.storage.profiles import load_profile
from roguesweeper.storage.saves import claim_name
from roguesweeper.ui import launch


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--seed", metavar="S", help="any text; random if left out")
    parser.add_argument("--ship", metavar="ID", help="one that you have unlocked")
    parser.add_argument("--rank", metavar="N", type=int, default=0, help="0 unless given")
    kind = parser.add_mutually_exclusive_group()
    kind.add_argument("--daily", action="store_true", help="today's voyage, the same for all")
    kind.add_argument("--short", action="store_true", help="a voyage of one sea")
    kind.add_argument("--challenge", metavar="ID", help="a set ship, gear, rank and twist")
    assists = parser.add_mutually_exclusive_group()
    assists.add_argument(
        "--assist",
        action="append",
        dest="assists",
        metavar="ID",
        help="tide, hits, foes or insights, in place of those switched on; may be repeated",
    )
    assists.add_argument(
        "--no-assists", action="store_const", const=[], dest="assists", help="none, for this voyage"
    )
    parser.add_argument("--name", help="the name of the run and of its save")


def run(args: Namespace) -> int:
    try:
        launch.require_terminal()
    except BadInput:
        offering_backup(partial(_check, args))
        raise
    begin = partial(
        Session.begin,
        args.seed,
        args.ship,
        args.rank,
        daily=args.daily,
        name=args.name,
        short=args.short,
        challenge=args.challenge,
        assists=args.assists,
    )
    return sail(offering_backup(begin))


def _check(args: Namespace) -> None:
    """A mistake in the arguments is named even where there is no terminal to play in."""
    if args.name is not None:
        claim_name(args.name).release()
    if not args.daily:
        content = load_content().content
        mode = Mode(args.challenge, args.short, tuple(args.assists or ()))
        set_out(content, args.seed or "", args.ship, args.rank, mode)
        load_profile().check_open(content, args.ship, args.rank)
