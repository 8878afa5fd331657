"""The handlers of effects on the island's chests."""

from dataclasses import replace
from functools import partial

from roguesweeper.campaign import ground
from roguesweeper.campaign.ashore import claims
from roguesweeper.campaign.powers.effects.handlers import Doing, Occasion, handles, just_one
from roguesweeper.campaign.powers.measures import steps_between
from roguesweeper.campaign.powers.tolls import Loss
from roguesweeper.campaign.saved_types import MAX_AMOUNT
from roguesweeper.campaign.turn_events import ChestDropped
from roguesweeper.campaign.visit import MAX_CHESTS, Chest
from roguesweeper.engine.actions import Sound
from roguesweeper.engine.grid import Cell
from roguesweeper.engine.random import Rng
from roguesweeper.packs.vocabulary.effects import chests as words
from roguesweeper.packs.vocabulary.selectors import Selector


def _has_no_chest(effect: words.Haul, occasion: Occasion) -> str | None:
    chests = occasion.land(effect.cells) & ground.waiting_chests(occasion.view)
    return None if chests else "No chest is there."


@handles(words.Haul, wasted=_has_no_chest)
def _haul(effect: words.Haul, doing: Doing) -> None:
    claims.claim_chests(doing.turn, doing.land(effect.cells))


@handles(words.DestroyChest, takes=(Loss.CHESTS, just_one))
def _destroy_chest(effect: words.DestroyChest, doing: Doing) -> None:
    claims.destroy_chest(doing.turn, doing.land(effect.cells))


@handles(words.RaiseChests)
def _raise_chests(effect: words.RaiseChests, doing: Doing) -> None:
    by = doing.amount(effect.amount)
    chests = (
        replace(it, worth=min(MAX_AMOUNT, it.worth + by)) if it.fate == "waiting" else it
        for it in doing.turn.visit.chests
    )
    doing.turn.update_visit(chests=tuple(chests))


@handles(words.DropChest, needs_truth=True)
def _drop_chest(effect: words.DropChest, doing: Doing) -> None:
    turn, worth = doing.turn, min(MAX_AMOUNT, doing.amount(effect.amount))
    board, chests = turn.board, turn.visit.chests
    taken = board.grid.mask(chest.cell for chest in chests) | turn.visit.targets
    # Marking a cell of a waiting insight as safe would give that away.
    free = board.hidden & board.layout.safe & ~taken & ~turn.visit.score.insights.cells
    if worth and free and len(chests) < MAX_CHESTS:
        cell = _near(doing.moment.cell, board.grid.cells(free), turn.view.seed)
        # The last chest stays the farthest of those that were dealt.
        turn.update_visit(chests=(Chest(cell, worth), *chests))
        turn.events.append(ChestDropped(cell))
        turn.play(Sound(board.grid.bit(cell)))


def _near(cell: Cell, safe: list[Cell], seed: str) -> Cell:
    """Not always the nearest, or each hidden cell that is nearer still would be a known mine."""
    rng, nearest_first = Rng.of(seed, "drop", *cell), sorted(safe, key=partial(steps_between, cell))
    return next((it for it in nearest_first if rng.chance(50)), nearest_first[0])


@handles(words.Moor)
def _moor(effect: words.Moor, doing: Doing) -> None:
    doing.turn.update_visit(moorings=doing.turn.visit.moorings | doing.land(Selector()))
