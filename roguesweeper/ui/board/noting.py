"""The note that each key, or the middle button, writes next on a cell."""

from roguesweeper.engine.actions import Note
from roguesweeper.engine.grid import Cell
from roguesweeper.engine.notes import Verdict
from roguesweeper.engine.view import View


def toggled(view: View, cell: Cell, verdict: Verdict) -> Note:
    """A flag that becomes tentative keeps its kind."""
    if view.verdict(cell) is verdict:
        return Note(cell, Verdict.NONE)
    stock = view.notes.stock_at(view.grid.bit(cell))
    return Note(cell, verdict, stock if verdict is Verdict.MAYBE else None)


def next_kind(view: View, cell: Cell) -> Note:
    """Through the kinds that may lie there, the special ones first, and then to no kind."""
    verdict = Verdict.MAYBE if view.verdict(cell) is Verdict.MAYBE else Verdict.MINE
    round_ = [*sorted(view.stocks_at(cell), key=lambda stock: stock == 0), None]
    now = view.notes.stock_at(view.grid.bit(cell))
    place = round_.index(now) + 1 if now in round_ else 0
    return Note(cell, verdict, round_[place % len(round_)])


def next_of_all(view: View, cell: Cell) -> Note:
    """For one button: a flag's kinds in turn; elsewhere safe, tentative, its kinds and nothing."""
    verdict, has_kinds = view.verdict(cell), len(view.setup.stocks) > 1
    if verdict is Verdict.NONE:
        return Note(cell, Verdict.SAFE)
    if verdict is Verdict.SAFE:
        return Note(cell, Verdict.MAYBE)
    note = next_kind(view, cell) if has_kinds else Note(cell, verdict)
    return Note(cell, Verdict.NONE) if note == Note(cell, Verdict.MAYBE) else note
