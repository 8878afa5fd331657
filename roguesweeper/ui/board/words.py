"""A board in words: what one cell shows, and what the symbols on the board mean."""

from collections.abc import Iterator, Sequence

from textual.content import Content

from roguesweeper.engine.clues import BLANK, Clue, Display, Mark
from roguesweeper.engine.english import counted, listed, times, with_article
from roguesweeper.engine.grid import Cell
from roguesweeper.engine.kinds import MineKind
from roguesweeper.engine.notation import cell_name
from roguesweeper.engine.notes import Verdict
from roguesweeper.engine.view import View
from roguesweeper.ui.board.layers import (
    InRegion,
    Mine,
    Named,
    Read,
    State,
    Trait,
    bound_by_law,
    haunts,
)
from roguesweeper.ui.board.picture import swatch
from roguesweeper.ui.board.signs import reading_signs
from roguesweeper.ui.look.themes import Look

_MARKS = {
    Display.RANGE: "its clue will be a range",
    Display.PARITY: "its clue will be odd or even",
    Display.MIRAGE: "its clue will be off",
    Display.TABLE: "its clue will be coded",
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
        case Display.TABLE if clue.table:
            return clue.table.sums_behind(clue.value)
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
        name = (kind.name or kind.id).lower()
        yield (
            f"the crater of {with_article(name)}" if view.craters & bit else f"an uncovered {name}"
        )
    else:
        yield _note_words(view, cell)
        yield from (_mark_words(mark) for mark, cells in setup.marks if cells & bit)
        if reading := setup.reading_at(cell):
            yield f"will be {with_article(reading.name)}"
        for _, cells, kinds in haunts(view):
            if cells & bit & ~(view.known_safe | view.flags):
                yield f"may hold {_any_of(kinds)}"
    if bound_by_law(view, cell):
        yield "the rule ties it to the lit cells"
    if setup.boosted & bit & ~view.opened:
        yield f"a mine here counts {times(setup.boost)}"
    for cells, mines in view.tallies:
        if cells & bit:
            lines = {view.grid.column(cell[1]): "column", view.grid.row(cell[0]): "row"}
            letter = setup.regions.get(cells)
            where = f"region {letter}" if letter else f"its {lines.get(cells, 'surveyed area')}"
            yield f"{counted(mines, 'mine(s)')} in {where}"


def _clue_words(view: View, cell: Cell, clue: Clue) -> str:
    if clue == BLANK:
        return "open, with no mine near"
    if reading := view.setup.reading_at(cell):
        return f"{reading.name} {clue.value}, of the lit cells"
    known = view.setup.influences(cell) & (view.flags | view.uncovered)
    how = "accounted for" if known & view.uncovered else "flagged"
    flagged = f", {known.bit_count()} {how}" if known else ""
    if _counts_plainly(view, clue):
        return f"{counted(clue.value, 'mine(s)')} around it{flagged}"
    near = ", with some mine near" if clue.allows(0) else ""
    return f"the lit cells add up to {clue_meaning(clue)}{near}"


def _counts_plainly(view: View, clue: Clue) -> bool:
    setup = view.setup
    is_even = not setup.boosted and all(stock.kind.is_plain for stock in setup.stocks)
    return is_even and clue.display is Display.EXACT


def _note_words(view: View, cell: Cell) -> str:
    bit = view.grid.bit(cell)
    stock = view.notes.stock_at(bit)
    kind = "" if stock is None else _any_of([view.setup.stocks[stock].kind])
    match view.verdict(cell):
        case Verdict.MINE:
            return f"flagged as {kind}" if kind else "flagged"
        case Verdict.MAYBE:
            return f"noted as perhaps {kind or 'a mine'}"
        case Verdict.SAFE:
            return "noted as safe"
        case Verdict.NONE:
            return "safe" if view.known_safe & bit else "not dug"


def _any_of(kinds: Sequence[MineKind]) -> str:
    return listed((with_article((kind.name or kind.id).lower()) for kind in kinds), "or")


def _mark_words(mark: Mark) -> str:
    by = f" by {mark.spread}" if mark.display is Display.MIRAGE else ""
    return _MARKS.get(mark.display, "marked") + by


def _legend(view: View) -> Iterator[tuple[tuple[Trait, ...], str]]:
    setup = view.setup
    yield (), "not dug yet"
    yield (State.FLAG,), "your flag"
    if len(setup.stocks) > 1:
        kind = setup.stocks[1].kind
        named = Named(Mine(kind.symbol, kind.symbol, None))
        yield (State.FLAG, named), f"your flag for {_any_of([kind])}, which chords trust"
    yield (State.MAYBE,), "your note: perhaps a mine"
    yield (State.NOTED_SAFE,), "your note: safe"
    for haunt, _, kinds in haunts(view):
        yield (haunt,), f"not dug, and of the only ground that may hold {_any_of(kinds)}"
    yield (BLANK,), "open, with no mine beside it or counting toward it"
    yield (Clue.exact(2),), "a clue: the mines that count toward it add up to 2"
    yield (
        (Clue.exact(2), State.FINISHED),
        "a finished clue: if your flags are right, it tells no more",
    )
    if not setup.is_plain:
        yield (Clue.exact(0),), "a mine is near, but the sum is 0"
    if setup.safe or view.known_safe:
        yield (State.KNOWN_SAFE,), "known to be safe"
    for mark, _ in setup.marks:
        example = mark.show(3, luck=0)
        yield (mark,), f"marked ground: {_mark_words(mark)}"
        yield (example,), f"the sum is {clue_meaning(example)}"
        if (low := mark.show(0, luck=1)).display is mark.display:
            yield (low,), f"the sum is {clue_meaning(low)}; not being blank, it has a mine near"
    for (reading, _), sign in zip(setup.readings, reading_signs(setup), strict=False):
        yield (Read(sign),), f"marked ground: unless blank, it will be {with_article(reading.name)}"
        shows = f"{with_article(reading.name)}, with a mine near. It shows {reading.words}"
        yield (Clue(Display.READING, 2), Read(sign)), shows
    for cells, mines in view.tallies:
        if letter := setup.regions.get(cells):
            holds = f"holds {counted(mines, 'mine(s)')} in all, of whatever kind"
            yield (InRegion(letter),), f"region {letter}, which {holds}"
    if setup.boosted:
        yield (State.REEF,), f"a mine here counts {times(setup.boost)}"
