"""Rectangles of plain mines: scattered at random, or repaired until they need no guess."""

from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.grid import Cell, Grid, Mask
from roguesweeper.engine.layout import Layout
from roguesweeper.engine.random import Rng
from roguesweeper.engine.setup import Setup
from roguesweeper.generator.plain_proof import PlainProof
from roguesweeper.solver.geometry import pick, pick_many

MAX_SIDE = 200
_SPARE_MOVES = 3000


def check_size(width: int, height: int) -> None:
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise BadInput(
            f"a board is from 1x1 to {MAX_SIDE}x{MAX_SIDE}, and this is {width}x{height}"
        )


def most_mines(width: int, height: int, start: Cell | None = None) -> int:
    """How many mines fit beside a blank start; without a start, beside any."""
    check_size(width, height)
    grid = Grid.rectangle(width, height)
    return (grid.land & ~grid.grow(grid.bit(start or (height // 2, width // 2)))).bit_count()


def scattered(
    width: int, height: int, mines: int, start: Cell, rng: Rng, blank: bool = True
) -> Layout:
    """Any layout, each as likely as the next, in which the start is blank or else merely safe."""
    setup, room = room_for(width, height, mines, start, blank)
    return Layout(setup, (pick_many(room, mines, rng),))


def guess_free(width: int, height: int, mines: int, start: Cell, rng: Rng) -> Layout:
    """A layout with a blank start, from which one or two clues at a time prove every cell."""
    setup, room = room_for(width, height, mines, start)
    grid = setup.grid
    placed = pick_many(room, mines, rng)
    proof, clean = PlainProof(grid, placed, grid.land & ~room), True
    for _ in range(_SPARE_MOVES + 2 * mines):
        if not proof.advance():
            _move_a_mine(proof, room, rng)
            clean = False
        elif clean:
            return Layout(setup, (proof.mines,))
        else:
            # A move can spoil what was proved before it, so only a proof without one counts.
            proof, clean = PlainProof(grid, proof.mines, grid.land & ~room), True
    # Across a strip two cells wide no clue tells one side from the other, so mines go in pairs.
    advice = "an even number of mines" if 2 in (width, height) and mines % 2 else "fewer mines"
    raise BadInput(
        f"found no {width}x{height} board with {mines} mines that needs no guess; try {advice}"
    )


def _move_a_mine(proof: PlainProof, room: Mask, rng: Rng) -> None:
    """Take a mine from where the proof is stuck, and put it out of sight of the clues if it can."""
    grid, mines = proof.grid, proof.mines
    near = grid.grow(proof.opened)
    # With no hidden mine by a clue, the unknown cells are walled in by proved mines.
    blocking = mines & near & proof.unknown or mines & near & grid.grow(proof.unknown)
    source = pick(blocking or mines, rng)
    free = room & ~mines
    target = pick(free & ~near or free, rng)
    proof.mines ^= source | target
    proof.unknown |= source | target
    proof.opened &= ~target


def room_for(
    width: int, height: int, mines: int, start: Cell, blank: bool = True
) -> tuple[Setup, Mask]:
    """The setup, and the cells that may hold a mine. Raises `BadInput` if the terms do not fit."""
    check_size(width, height)
    setup = Setup.plain(width, height, mines)
    grid = setup.grid
    if start not in grid:
        raise BadInput(
            f"the start {start[0]},{start[1]} is not on a {width}x{height} board, "
            f"which runs from 0,0 to {height - 1},{width - 1}"
        )
    room = grid.land & ~(grid.grow(grid.bit(start)) if blank else grid.bit(start))
    if not 0 <= mines <= room.bit_count():
        raise BadInput(
            f"a {width}x{height} board with a {'blank' if blank else 'safe'} start "
            f"holds from 0 to {room.bit_count()} mines, not {mines}"
        )
    return setup, room
