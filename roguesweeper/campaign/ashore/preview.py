"""What firing a cell would do if the player's flags are right. It is rehearsed on the view."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from roguesweeper.campaign.ashore import blasts, firing, foes
from roguesweeper.campaign.ashore.blasts import ChainLink
from roguesweeper.campaign.ashore.costs import Cost, fire_cost
from roguesweeper.campaign.ashore.foes import Threat
from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.powers.reactions import resolve
from roguesweeper.campaign.powers.stats import value
from roguesweeper.campaign.state import VoyageView
from roguesweeper.campaign.turn import Turn
from roguesweeper.campaign.turn_events import ChainFired, FoeHit, FoeSunk
from roguesweeper.engine.figures import Exact
from roguesweeper.engine.firing import Blast, supposed_kind
from roguesweeper.engine.grid import Cell, Mask
from roguesweeper.engine.view import View
from roguesweeper.foes.fleet import Foe
from roguesweeper.packs.vocabulary.stats import Stat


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


def preview(view: VoyageView, cell: Cell, flags: Mask | None = None) -> Preview:
    """Raises `Refused` if the cell cannot be fired. `flags` stand in for the player's."""
    visit, board = view.ashore()
    chain = blasts.chain_at(view, cell, flags)
    turn = rehearse(view, [ChainLink(it, supposed_kind(board, it)) for it in chain])
    events, score = turn.events, turn.visit.score
    friends = (foe for foe in turn.visit.fleet.on_board if foe.kind.is_friend)
    return Preview(
        blasts=next(event.blasts for event in events if isinstance(event, ChainFired)),
        hits=tuple(event for event in events if isinstance(event, FoeHit)),
        sinkings=tuple(event for event in events if isinstance(event, FoeSunk)),
        haul=score.haul - visit.score.haul,
        wind=score.wind - visit.score.wind,
        cost=fire_cost(view, cell),
        threats=tuple(foes.threats(view, turn.visit.fleet)),
        friends_at_risk=tuple(foe for foe in friends if _may_reach(view, chain, foe)),
    )


def rehearse(view: VoyageView, links: Sequence[ChainLink]) -> Turn:
    """The turn after that chain and all that answers it, just before the foes move.

    It is as the fire would leave it if each mine is plainly proved, but for whatever needs the
    truth, such as ground that a relic opens.
    """
    visit, board = view.ashore()
    turn, fire = Turn.rehearsal(view), Moment(links[0].cell, before=view)
    turn.is_in_storm, turn.rehearses_claims = visit.storm, True
    firing.begin_fire(turn, [link.cell for link in links], fire)
    turn.update(board=_with_craters(board, links))
    blasts.set_off(turn, links, fire)
    resolve(turn)
    return turn


def _with_craters(board: View, links: Sequence[ChainLink]) -> View:
    mask, stocks = board.grid.mask, board.setup.stocks
    craters = mask(link.cell for link in links)
    shown = (
        seen | mask(cell for cell, kind in links if kind.id == stock.kind.id)
        for stock, seen in zip(stocks, board.shown, strict=True)
    )
    return replace(
        board, shown=tuple(shown), craters=board.craters | craters, flags=board.flags & ~craters
    )


def _may_reach(view: VoyageView, chain: list[Cell], foe: Foe) -> bool:
    board, turn = view.ashore().board, Turn.rehearsal(view)
    unnamed = board.hidden & ~sum(board.notes.kinds)
    length = value(view, Stat.CHAIN_LENGTH, len(chain), Moment(chain[0], chain=len(chain)))
    links = (
        ChainLink(cell, board.setup.stocks[stock].kind)
        for cell in chain
        if board.grid.bit(cell) & unnamed
        for stock in board.stocks_at(cell)
    )
    covers = (blasts.blast_at(turn, it, Moment(it.cell, it.kind.id, chain=length)) for it in links)
    return any(not blast.cells.isdisjoint(foe.cells) for blast in covers)
