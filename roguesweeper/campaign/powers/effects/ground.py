"""The handlers of effects on the island's cells."""

from roguesweeper.campaign import ground
from roguesweeper.campaign.powers.effects.handlers import Doing, Occasion, handles
from roguesweeper.campaign.powers.selectors import searched
from roguesweeper.engine import actions
from roguesweeper.engine.grid import Mask
from roguesweeper.packs.vocabulary.effects import ground as words

_NOTHING_NEW = "Nothing there is still unknown."


def _all_uncovered(effect: words.Uncover, occasion: Occasion) -> str | None:
    return (
        None if occasion.land(effect.cells) & occasion.view.ashore().board.hidden else _NOTHING_NEW
    )


@handles(words.Uncover, needs_truth=True, wasted=_all_uncovered)
def _uncover(effect: words.Uncover, doing: Doing) -> None:
    doing.turn.play(actions.Uncover(doing.land(effect.cells)))


def _all_sounded(effect: words.Sound, occasion: Occasion) -> str | None:
    board = occasion.view.ashore().board
    return None if occasion.land(effect.cells) & board.hidden & ~board.known_safe else _NOTHING_NEW


@handles(words.Sound, needs_truth=True, wasted=_all_sounded)
def _sound(effect: words.Sound, doing: Doing) -> None:
    doing.turn.play(actions.Sound(doing.land(effect.cells)))


def _all_surveyed(effect: words.Survey, occasion: Occasion) -> str | None:
    board = occasion.view.ashore().board
    known = [tally.cells for tally in board.tallies]
    is_news = any(it not in known and it & board.hidden for it in occasion.regions(effect.cells))
    return None if is_news else _NOTHING_NEW


@handles(words.Survey, needs_truth=True, wasted=_all_surveyed)
def _survey(effect: words.Survey, doing: Doing) -> None:
    for region in doing.regions(effect.cells):
        doing.turn.play(actions.Survey(region))


def _all_passable(effect: words.Pave, occasion: Occasion) -> str | None:
    blocked = occasion.view.ashore().board.uncovered & ~ground.passable(occasion.view)
    return None if occasion.land(effect.cells) & blocked else "No uncovered mine is in the way."


@handles(words.Pave, wasted=_all_passable)
def _pave(effect: words.Pave, doing: Doing) -> None:
    visit, board = doing.view.ashore()
    doing.turn.update_visit(paved=visit.paved | doing.land(effect.cells) & board.uncovered)


def _all_fused(effect: words.LayFuse, occasion: Occasion) -> str | None:
    bare = occasion.land(effect.cells) & ~occasion.view.ashore().visit.fuses
    return None if bare else "A fuse lies there already."


@handles(words.LayFuse, wasted=_all_fused)
def _lay_fuse(effect: words.LayFuse, doing: Doing) -> None:
    doing.turn.update_visit(fuses=doing.turn.visit.fuses | doing.land(effect.cells))


@handles(words.FindMines, needs_truth=True)
def _find_mines(effect: words.FindMines, doing: Doing) -> None:
    doing.turn.play(actions.Sound(_searched(effect, doing, doing.turn.board.layout.mines)))


@handles(words.OpenSafe, needs_truth=True)
def _open_safe(effect: words.OpenSafe, doing: Doing) -> None:
    doing.turn.play(actions.Uncover(_searched(effect, doing, doing.turn.board.layout.safe)))


def _searched(effect: words.Nearest, doing: Doing, among: Mask) -> Mask:
    """Finding the nearest tells what each nearer cell is, so the view must hold those too."""
    board = doing.turn.board
    cells = searched(board.grid, doing.land(effect.near), among & board.hidden, effect.count)
    return cells & board.hidden
