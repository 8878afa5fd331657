"""A board in words: what one cell shows, and what the symbols on the board mean."""

from collections.abc import Iterator

from textual.content import Content

from roguesweeper.engine.clues import BLANK, Clue, Display, Mark
from roguesweeper.engine.english import counted, times
from roguesweeper.engine.grid import Cell
from roguesweeper.engine.notation import cell_name
from roguesweeper.engine.view import View
from roguesweeper.ui.board.layers import State, Trait
from roguesweeper.ui.board.picture import swatch
from roguesweeper.ui.look.themes import Look

_MARKS = {
    Display.RANGE: "its clue will be a range",
    Display.PARITY: "its clue will be odd or even",
    Display.MIRAGE: "its clue will be off",
}


def describe_cell(view: View, cell: Cell) -> str:
    """One line, from the view alone."""
    return f"{cell_name(cell)}: {cell_shows(view, cell)}"


def cell_shows(view: View, cell: Cell) -> str:
    return "; ".join(_facts(view, cell))


def clue_meaning(clue: Clue) -> str:
    """The sums that a clue allows."""
    match clue.display:
        case Display.RANGE:
            joint = "or" if clue.spread == 1 else "to"
            return f"{clue.value} {joint} {clue.value + clue.spread}"
        case Display.PARITY:
            return ("an even number", "an odd number")[clue.value]
        case Display.MIRAGE:
            return f"{clue.value - clue.spread} or {clue.value + clue.spread}"
        case _:
            return str(clue.value)


def symbol_legend(view: View, look: Look) -> Content:
    """The symbols that this board can show, but for its mines and markers."""
    return Content("\n").join(
        Content.assemble("  ", swatch(look, *traits), " ", words) for traits, words in _legend(view)
    )


def _facts(view: View, cell: Cell) -> Iterator[str]:
    setup, bit = view.setup, view.grid.bit(cell)
    if clue := view.clue(cell):
        yield _clue_words(view, cell, clue)
    elif kind := view.kind_at(cell):
        yield f"an uncovered {(kind.name or kind.id).lower()}"
    else:
        yield "flagged" if view.flags & bit else "safe" if view.known_safe & bit else "not dug"
        yield from (_mark_words(mark) for mark, cells in setup.marks if cells & bit)
    if setup.boosted & bit & ~view.opened:
        yield f"a mine here counts {times(setup.boost)}"
    for cells, mines in view.tallies:
        if cells & bit:
            lines = {view.grid.column(cell[1]): "column", view.grid.row(cell[0]): "row"}
            yield f"{counted(mines, 'mine(s)')} in its {lines.get(cells, 'surveyed area')}"


def _clue_words(view: View, cell: Cell, clue: Clue) -> str:
    if clue == BLANK:
        return "open, with no mine near"
    marked = (view.setup.influences(cell) & (view.flags | view.uncovered)).bit_count()
    flagged = f", {marked} marked" if marked else ""
    if view.setup.is_plain:
        return f"{counted(clue.value, 'mine(s)')} around it{flagged}"
    return f"the lit cells add up to {clue_meaning(clue)}"


def _mark_words(mark: Mark) -> str:
    by = f" by {mark.spread}" if mark.display is Display.MIRAGE else ""
    return _MARKS.get(mark.display, "marked") + by


def _legend(view: View) -> Iterator[tuple[tuple[Trait, ...], str]]:
    setup = view.setup
    yield (), "not dug yet"
    yield (State.FLAG,), "your flag"
    yield (BLANK,), "open, with no mine beside it or counting toward it"
    yield (Clue.exact(2),), "a clue: the mines that count toward it add up to 2"
    yield (Clue.exact(2), State.FINISHED), "a finished clue: every cell round it is open or flagged"
    if not setup.is_plain:
        yield (Clue.exact(0),), "a mine is near, but the sum is 0"
    if setup.safe or view.known_safe:
        yield (State.KNOWN_SAFE,), "known to be safe"
    for mark, _ in setup.marks:
        example = mark.show(3, luck=0)
        yield (mark,), f"marked ground: {_mark_words(mark)}"
        yield (example,), f"the sum is {clue_meaning(example)}"
    if setup.boosted:
        yield (State.REEF,), f"a mine here counts {times(setup.boost)}"
