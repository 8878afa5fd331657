"""A solved position for a person to read: the board with its odds, and what to do next."""

from collections.abc import Iterator
from dataclasses import replace

from rich.console import Console
from rich.text import Text

from roguesweeper.engine.grid import Cell
from roguesweeper.engine.notation import cell_name, column_name
from roguesweeper.engine.view import View
from roguesweeper.solver.bots import best
from roguesweeper.solver.deduction import deduce
from roguesweeper.solver.odds import Odds
from roguesweeper.solver.reasons import next_safe
from roguesweeper.solver.wording import sentence

_CELL_WIDTH = 4
_MOST_NAMED = 24
_RISKY = 0.5
_SEARCHED_WHOLE = 100 * 100
"""On a board of more cells the next step is looked for near a few certain cells, since the search
for the simplest of all grows with the square of the board."""
_MOST_PLACES, _NEAR = 5, 8


def print_report(view: View, odds: Odds) -> None:
    console = Console(highlight=False, soft_wrap=True)
    for row in _board(view, odds):
        console.print(row)
    console.print("\n" + "\n".join(_findings(view, odds)), markup=False)


def _board(view: View, odds: Odds) -> Iterator[Text]:
    margin = len(str(view.height))
    names = (column_name(column).rjust(_CELL_WIDTH) for column in range(view.width))
    yield Text(" " * margin + "".join(names), "dim")
    for row in range(view.height):
        cells = (_cell(view, odds, (row, column)) for column in range(view.width))
        padded = [(text.rjust(_CELL_WIDTH), style) for text, style in cells]
        yield Text.assemble((str(row + 1).rjust(margin), "dim"), *padded)


def _cell(view: View, odds: Odds, cell: Cell) -> tuple[str, str]:
    if cell in odds.safe:
        return "ok", "bold green"
    if cell in odds.mines:
        return "*", "bold red"
    if cell in odds.p:
        return _percent(odds.p[cell]), "yellow" if odds.p[cell] < _RISKY else "red"
    if cell not in view.grid:
        return "~", "dim"
    if view.kind_at(cell):
        return "*", ""
    return str(view.number(cell) or "."), ""


def _percent(chance: float) -> str:
    """Never 0% or 100%, which would look certain."""
    return f"{min(max(round(100 * chance), 1), 99)}%"


def _findings(view: View, odds: Odds) -> Iterator[str]:
    if not odds.exact:
        yield "The odds are approximate: the position is too wide to count. ok and * are proved."
    yield f"Safe (ok): {_names(odds.safe)}"
    yield f"Mines (*): {_names(odds.mines)}"
    if len(odds.mines) == len(odds.p):
        yield "The board is cleared."
    elif words := _next_safe(view, odds):
        yield f"Next: {words}"
    elif odds.safe:
        safe = cell_name(min(odds.safe))
        yield f"Next: {safe} is safe, since no layout that fits the clues and the total mines it."
    else:
        yield from _before_a_guess(view, odds)


def _next_safe(view: View, odds: Odds) -> str | None:
    if not _is_large(view):
        reason = next_safe(view) if odds.safe or not odds.exact else None
        return reason.words(view) if reason else None
    for cell in view.grid.cells(odds.plain_mask or odds.safe_mask)[:_MOST_PLACES]:
        near = _near(view, cell)
        if (reason := next_safe(near)) and reason.cell in odds.safe:
            return reason.words(near)
    return None


def _is_large(view: View) -> bool:
    return view.width * view.height > _SEARCHED_WHOLE


def _near(view: View, cell: Cell) -> View:
    """The view with only the clues round a cell. The other open cells are merely safe."""
    near = view.grid.bit(cell)
    for _ in range(_NEAR):
        near = view.grid.grow(near)
    clues = {clue: cells & near for clue, cells in view.clues.items() if cells & near}
    return replace(view, clues=clues, known_safe=view.known_safe | view.opened & ~near)


def _before_a_guess(view: View, odds: Odds) -> Iterator[str]:
    if odds.mines:
        near = _near(view, min(odds.mines)) if _is_large(view) else view
        if step := next((step for step in deduce(near, tier=2).steps if step.team), None):
            yield f"Next: {sentence(step, near)}"
    guess = best(view) if odds.exact else min(odds.p, key=odds.p.__getitem__)
    yield (
        f"No cell is proved safe. The best guess is {cell_name(guess)}, "
        f"with a {_percent(odds.p[guess])} chance of a mine."
    )


def _names(cells: frozenset[Cell]) -> str:
    names = " ".join(map(cell_name, sorted(cells)[:_MOST_NAMED])) or "none"
    more = len(cells) - _MOST_NAMED
    return f"{names} and {more} more" if more > 0 else names
