"""The bare command: the title screen."""

from argparse import Namespace
from typing import TYPE_CHECKING

from roguesweeper.ui import launch

if TYPE_CHECKING:
    from roguesweeper.ui.screens.title import TitleScreen


def run(args: Namespace) -> int:
    return launch.run(_title)


def _title() -> "TitleScreen":
    from roguesweeper.ui.screens.title import TitleScreen

    return TitleScreen()
