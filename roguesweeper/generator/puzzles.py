"""Guess-free rectangles by seed, as the `generate` command and the public API hand them out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from secrets import token_hex

from roguesweeper.engine.board import Board
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.grid import REACH, Cell
from roguesweeper.engine.kinds import PLAIN, MineKind
from roguesweeper.engine.layout import Layout
from roguesweeper.engine.notation import layout_rows
from roguesweeper.engine.random import Rng
from roguesweeper.engine.setup import Stock
from roguesweeper.engine.view import View
from roguesweeper.generator.plain import guess_free, room_for
from roguesweeper.generator.recipe import RulePart
from roguesweeper.generator.repair import proved_layout
from roguesweeper.generator.setups import under_rule

MAX_CELLS_WITH_KINDS = 2500


@dataclass(frozen=True, repr=False)
class Puzzle:
    """A board that can be cleared from `start` without a guess."""

    layout: Layout
    start: Cell

    def __repr__(self) -> str:
        return f"Puzzle(rows={self.rows}, start={self.start})"

    @property
    def rows(self) -> list[str]:
        """`.` for a safe cell, and its kind's symbol for a mine."""
        return layout_rows(self.layout)

    @property
    def view(self) -> View:
        """What a player sees after digging the start."""
        return Board.landed(self.layout, self.start).view


def generate(
    width: int,
    height: int,
    mines: int,
    *,
    start: Cell | None = None,
    seed: str | None = None,
    number: int = 0,
    kinds: Mapping[MineKind, int] | None = None,
) -> Puzzle:
    """The board of that `number` from the seed; with no seed, a new one at every call.

    The start is blank, and by default the centre. `kinds` come on top of the plain `mines`.
    """
    return generate_under((), width, height, mines, start, seed, number, kinds)


def generate_under(
    rule: Sequence[RulePart],
    width: int,
    height: int,
    mines: int,
    start: Cell | None = None,
    seed: str | None = None,
    number: int = 0,
    kinds: Mapping[MineKind, int] | None = None,
) -> Puzzle:
    """The same under a rule. The proof needs its laws and readings, if such a board is found."""
    start = (start[0], start[1]) if start else (height // 2, width // 2)
    rng = Rng.of(token_hex() if seed is None else seed, "generate", number)
    kinds = kinds or {}
    if not (kinds or rule):
        return Puzzle(guess_free(width, height, mines, start, rng), start)
    _check_kinds(mines, kinds)
    setup, _ = room_for(width, height, mines + sum(kinds.values()), start)
    if width * height > MAX_CELLS_WITH_KINDS:
        raise BadInput(
            f"a board with special mines or a rule has at most {MAX_CELLS_WITH_KINDS} cells, "
            f"and {width}x{height} has {width * height}"
        )
    specials = (Stock(kind, count, setup.grid.land) for kind, count in kinds.items())
    setup = replace(setup, stocks=(replace(setup.stocks[0], count=mines), *specials))
    return Puzzle(proved_layout(under_rule(setup, rule, rng), start, rng), start)


def _check_kinds(mines: int, kinds: Mapping[MineKind, int]) -> None:
    if min([mines, *kinds.values()]) < 0:
        raise BadInput("a number of mines cannot be negative")
    owners = {PLAIN.symbol: PLAIN}
    for kind in kinds:
        if kind.symbol in owners:
            both = f"{owners[kind.symbol].id} and {kind.id}"
            raise BadInput(
                f"{both} are both written {kind.symbol}, so rows could not tell them apart"
            )
        owners[kind.symbol] = kind
        if not (len(kind.symbol) == 1 and kind.symbol.isalpha()):
            raise BadInput(f"the symbol of {kind.id} must be one letter, not {kind.symbol!r}")
        reaches = [max(abs(down), abs(right)) for down, right in kind.area]
        if not (kind.weight and reaches and 1 <= min(reaches) <= max(reaches) <= REACH):
            raise BadInput(
                f"{kind.id} needs a weight, and an area 1 to {REACH} cells from the mine"
            )
