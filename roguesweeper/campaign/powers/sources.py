"""Which entries have their modifiers and reactions in play, and in what order."""

from collections.abc import Iterator

from roguesweeper.campaign.events import Source
from roguesweeper.campaign.state import VoyageView
from roguesweeper.packs.models.entry import Powered


def in_play(view: VoyageView) -> Iterator[tuple[Source, Powered]]:
    """In firing order: the island, the sea, the ranks, the ship, relics, then tools."""
    content = view.content
    if view.visit and (stop := view.stop):
        yield Source("bosses" if view.at_boss else "islands", stop.entry), stop.template(content)
    sea = content.voyage.seas[view.sea]
    yield Source("seas", sea), content.seas[sea]
    for name, rank in content.ranks.items():
        if rank.level <= view.rank:
            yield Source("ranks", name), rank
    yield Source("ships", view.ship), content.ships[view.ship]
    for relic in view.relics:
        yield Source("relics", relic), content.relics[relic]
    for tool in view.tools:
        yield Source("tools", tool), content.tools[tool]
