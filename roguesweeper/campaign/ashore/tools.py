"""Aiming and using a tool."""

from dataclasses import replace

from roguesweeper.campaign import ground
from roguesweeper.campaign.ashore import foes, moves
from roguesweeper.campaign.ashore.foes import Threat
from roguesweeper.campaign.powers.effects import perform, why_wasted
from roguesweeper.campaign.powers.effects.handlers import Occasion
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.prices import shortage
from roguesweeper.campaign.powers.selectors import union
from roguesweeper.campaign.powers.stats import situation
from roguesweeper.campaign.record import Total
from roguesweeper.campaign.state import VoyageView
from roguesweeper.campaign.turn import Turn
from roguesweeper.campaign.turn_events import Source, ToolUsed
from roguesweeper.engine.errors import Refused
from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.packs.models.gear import AIMS, ToolAim
from roguesweeper.packs.vocabulary.effects.base import Aimed
from roguesweeper.packs.vocabulary.reactions import Trigger

MAX_USES_AN_ISLAND = 40
"""Ends any loop of a tool that pays for its own recharging."""


def aimable(view: VoyageView, tool: str) -> Mask:
    """The cells that the tool may be aimed at."""
    board = view.ashore().board
    match view.content.tools[tool].aim:
        case ToolAim.ANY:
            return board.grid.land
        case ToolAim.HIDDEN:
            return board.hidden
        case ToolAim.OPEN:
            return board.opened
        case ToolAim.COAST:
            return board.grid.coast
        case ToolAim.EDGE:
            return board.hidden & board.grid.grow(ground.joined(view))
        case ToolAim.MINE:
            return board.uncovered
        case ToolAim.CHEST:
            return ground.waiting_chests(view)
        case ToolAim.CRATER:
            return board.craters
        case ToolAim.FOE:
            return _by_a_foe(view)


def footprint(view: VoyageView, tool: str, cell: Cell) -> Mask:
    """The cells that the tool is sure to touch if it is aimed at `cell`."""
    occasion, effects = _occasion(view, tool, cell), view.content.tools[tool].do
    touched = [occasion.land(it.cells) for it in effects if isinstance(it, Aimed)]
    return view.ashore().board.grid.bit(cell) | union(touched)


def obstacle(view: VoyageView, tool: str, cell: Cell) -> str | None:
    """Why the tool cannot be used there, or None if it can."""
    visit, board = view.ashore()
    if tool not in view.tools:
        return "You do not have that tool."
    entry = view.content.tools[tool]
    if not view.tools[tool]:
        return f"{entry.name} has no charge left."
    if visit.tool_uses >= MAX_USES_AN_ISLAND:
        return "The crew is worn out: no more tools on this island."
    if cell not in board.grid or not aimable(view, tool) & board.grid.bit(cell):
        return f"Aim {entry.name} at {AIMS[entry.aim]}."
    occasion = _occasion(view, tool, cell)
    if all(effect.is_cost or why_wasted(effect, occasion) for effect in entry.do):
        return f"{entry.name} would do nothing there."
    # The use takes its own charge first.
    used = replace(view, tools={**view.tools, tool: view.tools[tool] - 1})
    return shortage(situation(used, Moment(cell, tool=tool)), entry.do, Source("tools", tool))


def use(turn: Turn, tool: str, cell: Cell) -> None:
    if reason := obstacle(turn.view, tool, cell):
        raise Refused(reason)
    with moves.move(turn):
        _use(turn, tool, cell)


def _use(turn: Turn, tool: str, cell: Cell) -> None:
    before, moment = turn.board, Moment(cell, tool=tool, before=turn.view)
    quoted = situation(turn.view, moment)
    turn.events.append(ToolUsed(tool, cell))
    turn.change_charges(tool, -1)
    turn.update_visit(tool_uses=turn.visit.tool_uses + 1)
    turn.count(Total.TOOL_USES)
    perform(turn, turn.content.tools[tool].do, Source("tools", tool), moment, quoted)
    opened = (turn.board.opened & ~before.opened).bit_count()
    uncovered = (turn.board.shown & ~before.shown).bit_count()
    turn.announce(Trigger.TOOL, replace(moment, opened=opened, uncovered=uncovered))


def threats_after(view: VoyageView, tool: str, cell: Cell) -> list[Threat]:
    """What the foes will do after that use, which may hold, push or sink some."""
    turn = Turn.rehearsal(view)
    if not obstacle(view, tool, cell):
        moment = Moment(cell, tool=tool, before=view)
        perform(turn, view.content.tools[tool].do, Source("tools", tool), moment)
    return foes.threats(view, turn.visit.fleet)


def _occasion(view: VoyageView, tool: str, cell: Cell) -> Occasion:
    return Occasion(situation(view, Moment(cell, tool=tool)), Source("tools", tool))


def _by_a_foe(view: VoyageView) -> Mask:
    visit, board = view.ashore()
    bodies = (cell for foe in visit.fleet.harmful for cell in foe.cells)
    return board.grid.mask(
        it for cell in bodies for it in (cell, *board.neighbours(cell)) if it in board.grid
    )
