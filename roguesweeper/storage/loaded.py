"""The content that a voyage begins with: the base pack, and the player's mods over it."""

from typing import NamedTuple

from roguesweeper.campaign.mode import PlayedMod
from roguesweeper.packs.library import load_library
from roguesweeper.packs.models.content import Content
from roguesweeper.storage.mods import player_packs


class Loaded(NamedTuple):
    content: Content
    mods: tuple[PlayedMod, ...]
    notices: tuple[str, ...]
    """One line for each mod that was left out."""


def load_content(*, with_mods: bool = True) -> Loaded:
    """Reads the packs' files afresh. Raises `BadInput` if the base pack is broken."""
    packs = player_packs() if with_mods else load_library()
    mods = tuple(PlayedMod(mod.id, mod.name, mod.version) for mod in packs.mods)
    return Loaded(packs.content, mods, packs.notices)
