"""What firing a cell would do if the player's flags are right. It is rehearsed on the view."""

from dataclasses import dataclass

from roguesweeper.campaign.ashore import blasts, foes
from roguesweeper.campaign.ashore.blasts import Link
from roguesweeper.campaign.ashore.costs import Cost, fire_cost
from roguesweeper.campaign.ashore.foes import Threat
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.reactions import resolve
from roguesweeper.campaign.state import Voyage, VoyageView
from roguesweeper.campaign.turn import Turn
from roguesweeper.campaign.turn_events import ChainFired, FoeHit, FoeSunk
from roguesweeper.engine.figures import Exact
from roguesweeper.engine.firing import Blast, blast_of, chain_from, supposed_kind
from roguesweeper.engine.grid import Cell
from roguesweeper.engine.view import View
from roguesweeper.foes.fleet import Foe


@dataclass(frozen=True)
class Preview:
    blasts: tuple[Blast, ...]
    """One for each mine of the chain, in order."""
    hits: tuple[FoeHit, ...]
    sinkings: tuple[FoeSunk, ...]
    haul: Exact
    wind: Exact
    """With `haul`, all that it adds, relics included. An insight would add more."""
    cost: Cost
    threats: tuple[Threat, ...]
    """What the foes that are left then do."""
    friends_at_risk: tuple[Foe, ...]
    """Those that a blast would reach if a flag that names no kind hid another than the plain."""


def preview(view: VoyageView, cell: Cell) -> Preview:
    """Raises `Refused` if the cell cannot be fired."""
    visit, board = view.ashore()
    chain = chain_from(board, cell)
    turn = Turn(Voyage(view, loot=0))
    turn.is_in_storm = visit.storm
    turn.update_visit(fires=visit.fires + 1)
    blasts.strike(
        turn, [Link(it, supposed_kind(board, it)) for it in chain], Moment(cell, before=view)
    )
    resolve(turn)
    events, score = turn.events, turn.visit.score
    friends = (foe for foe in turn.visit.fleet.on_board if foe.kind.is_friend)
    return Preview(
        blasts=next(event.blasts for event in events if isinstance(event, ChainFired)),
        hits=tuple(event for event in events if isinstance(event, FoeHit)),
        sinkings=tuple(event for event in events if isinstance(event, FoeSunk)),
        haul=score.haul - visit.score.haul,
        wind=score.wind - visit.score.wind,
        cost=fire_cost(view, cell),
        threats=tuple(foes.threats(turn.view)),
        friends_at_risk=tuple(foe for foe in friends if _may_reach(board, chain, foe)),
    )


def _may_reach(board: View, chain: list[Cell], foe: Foe) -> bool:
    grid, stocks = board.grid, board.setup.stocks
    unnamed = board.hidden & ~sum(board.notes.kinds)
    return any(
        not blast_of(board.setup, stocks[stock].kind, cell).cells.isdisjoint(foe.cells)
        for cell in chain
        if grid.bit(cell) & unnamed
        for stock in board.stocks_at(cell)
    )
