"""Any legal action, for playing on from a save."""

from roguesweeper.campaign.state import Phase
from tests.campaign.test_random_play import candidates, first_legal


def random_step(voyage, rng):
    """An action, the voyage after it, and its events. It peeks, so most of its digs are safe."""
    board = voyage.board if voyage.view.phase is Phase.ISLAND else None
    safe = board.layout.safe & ~board.opened & board.grid.grow(board.opened) if board else 0
    return first_legal(voyage, candidates(voyage.view, rng, safe))
