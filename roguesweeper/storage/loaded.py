"""The content that a voyage begins with: the base pack, and the player's mods over it."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from roguesweeper.campaign.mode import PlayedMod
from roguesweeper.packs.library import load_library, preferred
from roguesweeper.packs.models.content import Content
from roguesweeper.packs.reading.pack import Pack
from roguesweeper.storage.mods import installed_mods, player_packs


class Loaded(NamedTuple):
    content: Content
    mods: tuple[PlayedMod, ...]
    notices: tuple[str, ...]
    """One line for each mod that was left out."""


def load_content(*, with_mods: bool = True) -> Loaded:
    """Reads the packs' files afresh. Raises `BadInput` if the base pack is broken."""
    packs = player_packs() if with_mods else load_library()
    mods = tuple(map(_played, packs.mods))
    return Loaded(packs.content, mods, packs.notices)


def changed_mod_notices(played: Sequence[PlayedMod]) -> Iterator[str]:
    """A line for each of a run's mods that is no longer as it was when the run began."""
    installed = installed_mods() if played else []
    for then in played:
        twins = [pack for pack in installed if pack.id == then.id]
        now = _played(preferred(twins)) if twins else None
        if now is None:
            change = "has been removed"
        elif now.version and now.version != then.version:
            change = f"has changed from version {then.version} to {now.version}"
        elif then.fingerprint not in ("", now.fingerprint):
            change = "has changed"
        else:
            continue
        yield (
            f'The mod "{then.id}" {change} since this run began. '
            "The run keeps the content that it started with."
        )


def _played(pack: Pack) -> PlayedMod:
    """Comments, line endings and the names of files make no difference to the fingerprint."""
    changes = [(it.verb, it.key, it.data) for it in pack.body.changes]
    texts = sorted(json.dumps(change, sort_keys=True, default=str) for change in changes)
    digest = hashlib.sha256("".join(texts).encode()).hexdigest()[:16]
    return PlayedMod(pack.id, pack.name, pack.version, digest)
