"""`roguesweeper review`: look back at the islands of a voyage."""

from argparse import ArgumentParser, Namespace

from roguesweeper.storage.reviews import find_voyage
from roguesweeper.ui import launch, routes


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", nargs="?", help="the latest voyage if left out")


def run(args: Namespace) -> int:
    return launch.run(routes.Review(find_voyage(args.name)))
