"""The bare command: the title screen."""

from argparse import Namespace

from roguesweeper.ui import launch, routes


def run(args: Namespace) -> int:
    return launch.run(routes.Title())
