"""Small worked positions that show a law or a reading at work, found for any that a mod writes."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from roguesweeper.engine.actions import Uncover
from roguesweeper.engine.board import Board, apply
from roguesweeper.engine.grid import Grid, Mask
from roguesweeper.engine.kinds import PLAIN
from roguesweeper.engine.laws import Law
from roguesweeper.engine.layout import Layout
from roguesweeper.engine.random import Rng
from roguesweeper.engine.readings import Reading
from roguesweeper.engine.setup import Setup, Stock
from roguesweeper.generator.lawful import Mender
from roguesweeper.solver.deduction import pair_steps, steps_of
from roguesweeper.solver.geometry import pick_many
from roguesweeper.solver.prover import Prover
from roguesweeper.solver.steps import Step
from roguesweeper.solver.wording import argument

_TRIES, _ENOUGH, _MOST_MOVES = 300, 5, 200
_GRIDS = (Grid.rectangle(7, 5), Grid.rectangle(5, 5))
_OPEN_ROWS = 2


class Example(NamedTuple):
    """A position with its lower rows open, in which one step rests on the rule."""

    board: Board
    """Its `view` is the puzzle, and its `layout` the answer."""
    clue: Mask
    safe: Mask
    mines: Mask
    """With `safe`, the hidden cells that the step settles."""
    words: str


@lru_cache(32)
def worked_example(rule: Law | Reading) -> Example | None:
    """The shortest to tell of a few; None for a law that fits no board so small."""
    rng, found = Rng.of("example"), []
    for _ in range(_TRIES):
        board = _position(rule, rng)
        if board and (step := _first_use(board)):
            safe, mines = board.grid.mask(step.safe), board.grid.mask(step.mines)
            found.append(Example(board, step.evidence, safe, mines, argument(step, board.view)))
            if len(found) == _ENOUGH:
                break
    return min(found, key=lambda it: (not it.mines, len(it.words)), default=None)


def _position(rule: Law | Reading, rng: Rng) -> Board | None:
    grid = _GRIDS[0]
    total = rng.between(7, 13)
    if isinstance(rule, Law):
        if rule.objection(grid, rule.nearest_total(grid, total)):
            grid = _GRIDS[1]
        total = rule.nearest_total(grid, total)
    stocks, edge = (Stock(PLAIN, total, grid.land),), grid.height - _OPEN_ROWS
    if isinstance(rule, Law):
        setup = Setup(grid, stocks, laws=(rule,))
    else:
        setup = Setup(grid, stocks, readings=((rule, grid.bit((edge, grid.width // 2))),))
    scattered = [pick_many(grid.land, total, rng)]
    if (placed := Mender(setup, [grid.land], rng).mended(scattered, 0, _MOST_MOVES)) is None:
        return None
    layout, ground = Layout(setup, placed), sum(grid.rows()[edge:])
    board = Board(layout, layout.cascade(ground & layout.safe), shown=ground & layout.mines)
    return _without_plain_steps(board) if setup.laws else board


def _without_plain_steps(board: Board) -> Board:
    """A law alone has much to say of the mines in sight, and that is not the lesson."""
    while True:
        prover = Prover(board.view)
        prover.settle(1)
        if not (known := prover.safe | prover.mines):
            return board
        board, _ = apply(board, Uncover(known))


def _first_use(board: Board) -> Step | None:
    """A step that needs no other before it, and finds a safe cell that single sums do not."""
    prover = Prover(board.view)
    alone = list(steps_of(prover, 1))
    steps = alone[:1] or pair_steps(prover)
    is_wanted = (step for step in steps if step.safe and step.rule_pattern and not step.grounds)
    return next(is_wanted, None)
