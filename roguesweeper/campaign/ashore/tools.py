"""Aiming and using a tool."""

from dataclasses import replace

from roguesweeper.campaign import ground
from roguesweeper.campaign.ashore import moves
from roguesweeper.campaign.powers.effects import perform
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.prices import shortage
from roguesweeper.campaign.powers.selectors import regions, union
from roguesweeper.campaign.powers.stats import situation, value
from roguesweeper.campaign.state import Total, VoyageView
from roguesweeper.campaign.turn import Turn
from roguesweeper.campaign.turn_events import Source, ToolUsed
from roguesweeper.engine.errors import Refused
from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.packs.models.gear import AIMS, Aim
from roguesweeper.packs.vocabulary import effects as words
from roguesweeper.packs.vocabulary.effects import AnyEffect
from roguesweeper.packs.vocabulary.reactions import Trigger
from roguesweeper.packs.vocabulary.stats import Stat

MAX_USES_AN_ISLAND = 40
"""Ends any loop of a tool that pays for its own recharging."""


def aimable(view: VoyageView, tool: str) -> Mask:
    """The cells that the tool may be aimed at."""
    board = view.ashore().board
    match view.content.tools[tool].aim:
        case Aim.ANY:
            return board.grid.land
        case Aim.HIDDEN:
            return board.hidden
        case Aim.OPEN:
            return board.opened
        case Aim.COAST:
            return board.grid.coast
        case Aim.EDGE:
            return board.hidden & board.grid.grow(ground.joined(view))
        case Aim.MINE:
            return board.uncovered
        case Aim.CHEST:
            return ground.waiting_chests(view)


def footprint(view: VoyageView, tool: str, cell: Cell) -> Mask:
    """The cells that the tool is sure to touch if it is aimed at `cell`."""
    touched = (_regions(view, tool, cell, effect) for effect in view.content.tools[tool].do)
    return view.ashore().board.grid.bit(cell) | union([union(masks) for masks in touched])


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
    if all(_is_wasted(view, tool, cell, effect) for effect in entry.do):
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


def _regions(view: VoyageView, tool: str, cell: Cell, effect: AnyEffect) -> list[Mask]:
    if not isinstance(effect, words.Aimed):
        return []
    moment = Moment(cell, tool=tool)
    reach = value(view, Stat.TOOL_REACH, effect.cells.reach, moment)
    return regions(effect.cells, view, moment, reach)


def _is_wasted(view: VoyageView, tool: str, cell: Cell, effect: AnyEffect) -> bool:
    """Judged from the view alone, so that a refusal gives nothing away."""
    visit, board = view.ashore()
    masks = _regions(view, tool, cell, effect)
    match effect:
        case words.Uncover():
            return not union(masks) & board.hidden
        case words.Sound():
            return not union(masks) & board.hidden & ~board.known_safe
        case words.Survey():
            known = [tally.cells for tally in board.tallies]
            return all(mask in known or not mask & board.hidden for mask in masks)
        case words.Pave():
            return not union(masks) & board.uncovered & ~ground.passable(view)
        case words.Haul():
            return not union(masks) & ground.waiting_chests(view)
        case words.GainTide() | words.Calm():
            return not visit.has_tide
        case _:
            return effect.IS_COST
