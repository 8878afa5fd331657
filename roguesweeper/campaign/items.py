"""A relic or a tool, named by its rack and its id."""

from __future__ import annotations

from typing import Annotated, Literal, NamedTuple

from roguesweeper.campaign.saved_types import (
    EntryName,
    SavedAs,
)
from roguesweeper.packs.models.content import Content
from roguesweeper.packs.models.gear import Ware

Rack = Literal["relics", "tools"]


class Item(NamedTuple):
    """A relic or a tool."""

    rack: Rack
    id: str

    def entry(self, content: Content) -> Ware:
        return content.relics[self.id] if self.rack == "relics" else content.tools[self.id]


SavedItem = Annotated[Item, SavedAs(EntryName, lambda name: Item(*name.split(".")), ".".join)]
