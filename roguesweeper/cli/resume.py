"""`roguesweeper resume`: continue a run where it was left."""

from argparse import ArgumentParser, Namespace
from functools import partial

from roguesweeper.cli.saves import offering_backup
from roguesweeper.session import Session
from roguesweeper.ui import launch, routes


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", nargs="?", help="the latest run if left out")


def run(args: Namespace) -> int:
    return sail(offering_backup(partial(Session.open, args.name)))


def sail(session: Session) -> int:
    """Play the session until the player quits, and return the exit status."""
    with session:
        return launch.run(routes.OpenRun(session))
