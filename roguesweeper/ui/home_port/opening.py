"""Putting the harbour or the logbook on the screen, once the profile has been read."""

from collections.abc import Callable

from roguesweeper.campaign.profile import Profile
from roguesweeper.packs.models.content import Content
from roguesweeper.storage.mods import player_packs
from roguesweeper.storage.profiles import load_profile
from roguesweeper.ui.app import Roguesweeper
from roguesweeper.ui.home_port.ledger import LedgerScreen
from roguesweeper.ui.home_port.rescue import attempt


def open_ledger(game: Roguesweeper, screen: Callable[[Content, Profile], LedgerScreen]) -> None:
    attempt(game, lambda: screen(player_packs().content, load_profile()), game.switch_screen)
