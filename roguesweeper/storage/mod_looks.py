"""What the player's mods change outside a voyage: the themes on offer, and the title's text."""

from contextlib import suppress

from roguesweeper.engine.errors import BadInput
from roguesweeper.packs.models.content import Content
from roguesweeper.packs.models.themes import Theme
from roguesweeper.storage.mods import installed_mods, player_packs


def mod_themes() -> dict[str, Theme]:
    content = content_if_changed("themes")
    return content.themes if content else {}


def content_if_changed(*entry_types: str) -> Content | None:
    """None unless a mod touches one of those types, which saves reading the base pack."""
    with suppress(BadInput):
        changes = (change for mod in installed_mods() for change in mod.body.changes)
        if any(change.key.type in entry_types for change in changes):
            return player_packs().content
    return None
