"""Whether a move would sink the boat by what can be seen coming: the storm, or a foe."""

from collections.abc import Iterable
from typing import NamedTuple

from roguesweeper.campaign.ashore import costs, foes, tools
from roguesweeper.campaign.ashore.foes import Threat
from roguesweeper.campaign.ashore.preview import Preview
from roguesweeper.campaign.powers.tolls import Loss
from roguesweeper.campaign.state import VoyageView
from roguesweeper.engine.grid import Cell


class Peril(NamedTuple):
    """What would take the last of the hull."""

    threats: tuple[Threat, ...]
    """The foes that would take hull; none if the storm alone does it."""


def peril_of_dig(view: VoyageView, cell: Cell) -> Peril | None:
    """None, too, for a dig that would be refused."""
    board = view.ashore().board
    if not board.hidden & ~board.flags & board.grid.bit(cell):
        return None
    return _peril(view.hull - costs.dig_cost(view, cell).hull, foes.threats(view))


def peril_of_fire(view: VoyageView, shot: Preview) -> Peril | None:
    return _peril(view.hull - shot.cost.hull, shot.threats)


def peril_of_tool(view: VoyageView, tool: str, cell: Cell) -> Peril | None:
    """A tool's own toll stops short of the last hull."""
    if tools.obstacle(view, tool, cell):
        return None
    left = max(1, view.hull - costs.tool_toll(view, tool, cell)[Loss.HULL])
    return _peril(left, tools.threats_after(view, tool, cell))


def _peril(hull_left: int, threats: Iterable[Threat]) -> Peril | None:
    if hull_left <= 0:
        return Peril(())
    harmful = tuple(threat for threat in threats if threat.toll[Loss.HULL])
    return Peril(harmful) if foes.toll_of_threats(harmful)[Loss.HULL] >= hull_left else None
