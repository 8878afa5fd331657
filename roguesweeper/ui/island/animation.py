"""Sets the board's animations going, from the events of one action."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from roguesweeper.campaign import turn_events as told
from roguesweeper.campaign.turn_events import Event
from roguesweeper.engine.events import Hit, Opened
from roguesweeper.foes.fleet import Fleet
from roguesweeper.ui.board.overlay import Overlay
from roguesweeper.ui.board.pieces import Flash
from roguesweeper.ui.board.scenes import Scene, arrival_scenes, chain_scenes
from roguesweeper.ui.board.signs import DANGER
from roguesweeper.ui.board.widget import BoardWidget
from roguesweeper.ui.island.overlay import insights_in
from roguesweeper.ui.run.narration import plus_or_minus

_WIDEST_REWARD = 3
"""What the narrowest cell of an island with foes holds."""


def animate(board: BoardWidget, before: Fleet, events: Sequence[Event]) -> None:
    """The board shows the state after the events. `before` has the foes as they were."""
    board.play_scenes(_scenes(board.overlay, before, events))
    for insight in insights_in(events):
        board.flash(insight.clues)
    for event in events:
        match event:
            case Opened(origin, cells):
                board.ripple(origin, cells)
            case Hit(cell) | told.ChestDestroyed(cell) | told.Misfired(cell):
                board.blast(cell)
            case told.ChestClaimed(cell) | told.CacheClaimed(cell) | told.ChestDropped(cell):
                board.sparkle(cell)
            case _:
                pass


def _scenes(after: Overlay, before: Fleet, events: Sequence[Event]) -> Iterator[Scene]:
    blasts = [blast for it in events if isinstance(it, told.ChainFired) for blast in it.blasts]
    if blasts:
        blows = [it.blow for it in events if isinstance(it, told.FoeHit | told.FoeSunk)]
        sinkings = (it for it in events if isinstance(it, told.FoeSunk) and it.haul)
        rewards = {it.blow.foe.number: _reward(it) for it in sinkings}
        yield from chain_scenes(replace(after, fleet=before), blasts, blows, rewards)
    arrived = (
        it.foe_turn.before
        for it in events
        if isinstance(it, told.FoeActed) and it.foe_turn.has_arrived
    )
    flashes = {
        foe.path[-1]: Flash("+", "good") if foe.kind.is_friend else Flash(DANGER, "bad")
        for foe in arrived
    }
    yield from arrival_scenes(after, flashes)


def _reward(sinking: told.FoeSunk) -> str:
    """A figure that was cut short would mislead."""
    text = plus_or_minus(sinking.haul)
    return next((it for it in (text, text[1:]) if len(it) <= _WIDEST_REWARD), "+++")
