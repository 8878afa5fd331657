"""Worked pictures of mines, foes and rules. The engine works out their clues from the data."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from textual.content import Content

from roguesweeper.engine.board import Board
from roguesweeper.engine.firing import blast_of
from roguesweeper.engine.grid import Area, Cell, Grid
from roguesweeper.engine.kinds import PLAIN, MineKind
from roguesweeper.engine.laws import Law, Neighbours, Shapes
from roguesweeper.engine.layout import Layout
from roguesweeper.engine.notation import column_name
from roguesweeper.engine.readings import Reading, Runs
from roguesweeper.engine.setup import Setup, Stock
from roguesweeper.engine.view import View
from roguesweeper.foes.fleet import Fleet, Foe
from roguesweeper.foes.kinds import FoeKind
from roguesweeper.foes.paths import through
from roguesweeper.generator.examples import worked_example
from roguesweeper.packs.models.laws import LawPart
from roguesweeper.packs.models.rules import Blur, Boost, Part, ReadingPart, Reshape, Table, Totals
from roguesweeper.ui.board.layers import Mine, Trait
from roguesweeper.ui.board.overlay import FoeLook, Light, MineLook, Overlay, ShotPreview
from roguesweeper.ui.board.picture import cell_width, picture, swatch
from roguesweeper.ui.board.words import clue_meaning
from roguesweeper.ui.look.themes import Look
from roguesweeper.ui.widgets.typeset import joined, muted, paragraphs, side_by_side

_NOT_BLANK_NOTE = "Like any clue that is not blank, it also says that some mine is near."
_COUNTS_AS_ONE = "A mine of any kind counts as one."
_RUN_NOTE = "Mines are in one run only if they follow each other round the ring; water breaks it."
_RULE_GRID = Grid.rectangle(7, 5)
_RULE_MINES = ((1, 2), (3, 2), (2, 4))
_SHAPES_PER_ROW = 3
_RULE_CLUE = (2, 3)
_FOE_STEPS = 5
_CHAIN_GRID = Grid.rectangle(9, 3)
_CHAIN = ((1, 2), (2, 3))


def area_picture(kind: MineKind, mine_look: MineLook, look: Look) -> Content:
    """One mine, with what it adds to each cell round it."""
    reach = _reach(kind)
    grid = Grid.rectangle(2 * reach + 1, 2 * reach + 1)
    return _drawn(_layout(grid, [(kind, [(reach, reach)])]), look, {kind.id: mine_look})


def worked_mine(kind: MineKind, mine_look: MineLook, look: Look) -> Content:
    """The kind alone, and then sharing a clue with a plain mine."""
    reach = max(2, _reach(kind))
    grid, centre = Grid.rectangle(2 * reach + 3, 2 * reach + 1), (reach, reach)
    down, right = max(kind.area, key=lambda offset: (offset[1], -abs(offset[0])))
    clue = centre[0] + down, centre[1] + right
    beside = next(
        cell for cell in ((clue[0], clue[1] + 1), (clue[0] - 1, clue[1])) if cell != centre
    )
    plain, looks = replace(PLAIN, id=f"not {kind.id}"), {kind.id: mine_look}
    alone = _layout(grid, [(kind, [centre])])
    shared = _layout(grid, [(kind, [centre]), (plain, [beside])])
    pictures = (
        _captioned("Alone", _drawn(alone, look, looks)),
        _captioned("With a plain mine", _drawn(shared, look, looks, lit=clue)),
    )
    sums = (
        f"The lit clue is {kind.weight + 1}: {kind.weight} from the {kind.name}, 1 from the mine."
    )
    return paragraphs(side_by_side(pictures), sums)


def foe_picture(kind: FoeKind, foe_look: FoeLook, look: Look) -> Content:
    """The foe on hidden ground, with a short path ahead of it."""
    rows, columns = zip(*kind.body, strict=True)
    start = -min(rows), -min(columns)
    end = start[0], start[1] + max(columns) + _FOE_STEPS
    grid = Grid.rectangle(end[1] + 1, start[0] + max(rows) + 1)
    foe = replace(Foe.setting_out(0, kind, through([start, end]), delay=0), wait=2)
    view = Board(_layout(grid, [(PLAIN, [end])])).view
    return picture(view, look, Overlay(fleet=Fleet.of([foe]), foes={kind.id: foe_look}))


def chain_picture(foe_look: FoeLook, look: Look) -> Content:
    """A chain of two flags, lit as it is before a fire, and a foe in its blast."""
    layout = _layout(_CHAIN_GRID, [(PLAIN, _CHAIN)])
    opened = sum(map(_CHAIN_GRID.column, range(3))) & layout.safe
    view = replace(Board(layout, opened=opened).view, flags=_CHAIN_GRID.mask(_CHAIN))
    path = through([(1, 4), (1, 6), (0, 6), (0, 8)])
    fleet = Fleet.of([Foe.setting_out(0, FoeKind("foe"), path, delay=0)])
    shot = ShotPreview(tuple(blast_of(layout.setup, PLAIN, cell) for cell in _CHAIN), harm={0: 1})
    return picture(view, look, Overlay(fleet=fleet, foes={"foe": foe_look}, shot=shot))


def worked_rule(part: Part, look: Look) -> Content:
    """The same mines without one part of a rule, and with it."""
    if isinstance(part, LawPart | ReadingPart):
        return _worked_deduction(
            part.for_recipe() if isinstance(part, LawPart) else part.reading(), look
        )
    usual = _layout(_RULE_GRID, [(PLAIN, _RULE_MINES)])
    ruled = replace(usual, setup=_setup_with(part, usual.setup))
    if isinstance(part, Totals) and part.regions:
        return _worked_region(usual, look)
    if isinstance(part, Totals):
        return _worked_totals(_drawn(usual, look, {}))
    pictures = (
        _captioned("As usual", _drawn(usual, look, {}, lit=_RULE_CLUE)),
        _captioned("Under this rule", _drawn(ruled, look, {}, lit=_RULE_CLUE)),
    )
    also = _NOT_BLANK_NOTE if isinstance(part, Blur | Table) else ""
    return paragraphs(side_by_side(pictures), joined((_explanation(part, ruled), also)))


def _setup_with(part: Part, setup: Setup) -> Setup:
    match part:
        case Blur() | Table():
            marked = sum(map(setup.grid.column, range(_RULE_CLUE[1], setup.grid.width)))
            return replace(setup, marks=((part.for_recipe().mark, marked),))
        case Boost():
            return replace(setup, boosted=setup.grid.bit(_RULE_MINES[-1]), boost=part.factor)
        case Reshape():
            stock = setup.stocks[0]
            return replace(
                setup, stocks=(replace(stock, kind=replace(PLAIN, area=part.for_recipe().area)),)
            )
        case _:
            return setup


def _explanation(part: Part, layout: Layout) -> str:
    clue = layout.clue(_RULE_CLUE)
    means = clue_meaning(clue) if clue else ""
    match part:
        case Blur() | Table():
            return f"The right side is marked. Its lit clue says only that the sum is {means}."
        case Boost():
            return f"The mine on marked ground counts {part.factor}, so the lit clue is {means}."
        case _:
            return f"The same mines now make the lit clue {means}."


def _worked_deduction(rule: Law | Reading, look: Look) -> Content:
    """A position in which the rule settles a cell, and the same with the answer lit."""
    if (example := worked_example(rule)) is None:
        return fine_print(rule, look)
    view, clue = example.board.view, {Light.CLUE: example.clue}
    answer = clue | {Light.SAFE: example.safe, Light.MINE: example.mines}
    pictures = (
        _captioned("A position", named_picture(view, look, Overlay(lights=clue))),
        _captioned("What the rule settles", named_picture(view, look, Overlay(lights=answer))),
    )
    return paragraphs(side_by_side(pictures, gap=2), example.words, fine_print(rule, look))


def fine_print(rule: Law | Reading, look: Look) -> Content:
    """What a rule's summary leaves out, with a picture of any shape that it only names."""
    if isinstance(rule, Reading):
        return muted(
            " ".join(
                [
                    *([_RUN_NOTE] if isinstance(rule, Runs) else []),
                    _COUNTS_AS_ONE,
                    _NOT_BLANK_NOTE,
                ]
            )
        )
    drawings = []
    if isinstance(rule, Shapes) and f"{rule.name} shape" in rule.words:
        drawings = [_outline(shape, look) for shape in rule.shapes]
    elif isinstance(rule, Neighbours) and f"{rule.name} area" in rule.words:
        drawings = [_outline(rule.area, look, round_a_mine=True)]
    rows = [
        side_by_side(drawings[at : at + _SHAPES_PER_ROW])
        for at in range(0, len(drawings), _SHAPES_PER_ROW)
    ]
    clearing = (
        "The clearing is the landing and the eight cells round it." if rule.forbids_gaps else ""
    )
    return paragraphs(*rows, muted(f"{_COUNTS_AS_ONE} {clearing}".strip()))


def _outline(area: Area, look: Look, round_a_mine: bool = False) -> Content:
    traits: dict[Cell, Trait] = dict.fromkeys(area, Light.CLUE)
    if round_a_mine:
        traits[0, 0] = Mine.plain()
    rows, columns = (range(min(side), max(side) + 1) for side in zip(*traits, strict=True))

    def drawn(cell: Cell) -> Content:
        return swatch(look, traits[cell]) if cell in traits else Content("   ")

    return joined((joined((drawn((r, c)) for c in columns), "") for r in rows), "\n")


def named_picture(view: View, look: Look, overlay: Overlay) -> Content:
    """With the names of its rows and columns, and the totals of any that have one."""
    width = cell_width(view)
    columns = "".join(f" {column_name(column)}".ljust(width) for column in range(view.width))
    rows, grid, totals = picture(view, look, overlay).split("\n"), view.grid, dict(view.tallies)
    beside = (f"={totals[row]}" if row in totals else "" for row in grid.rows())
    under = "".join(f" {totals.get(column, '')}".ljust(width) for column in grid.columns())
    named = (
        Content.assemble(muted(str(number)), row, (total, "bold $gold"))
        for number, (row, total) in enumerate(zip(rows, beside, strict=True), 1)
    )
    foot = Content.styled(f" {under}".rstrip(), "bold $gold")
    regions = "  ".join(f"{it}={totals[cells]}" for cells, it in view.setup.regions.items())
    last = Content.styled(regions and f"  {regions}", "bold $gold")
    return joined((muted(f" {columns}"), *named, foot, last), "\n")


def _worked_region(layout: Layout, look: Look) -> Content:
    region = layout.grid.grow(layout.grid.bit(_RULE_CLUE))
    layout = replace(layout, setup=replace(layout.setup, tallied=(region,)))
    board = Board(layout, opened=layout.safe & ~region)
    return paragraphs(
        named_picture(board.view, look, Overlay()),
        "A region's total counts every mine on the cells with its letter, of any kind, as one.",
    )


def _worked_totals(board: Content) -> Content:
    rows = [row for row, _ in _RULE_MINES]
    totals = (f"={rows.count(row)}" if row % 2 == 0 else " " for row in range(_RULE_GRID.height))
    return paragraphs(
        side_by_side((board, Content.styled("\n".join(totals), "bold $gold")), gap=1),
        "A figure at the edge counts every mine in its line, of any kind, as one.",
    )


def _reach(kind: MineKind) -> int:
    return max(abs(step) for offset in kind.area for step in offset)


def _layout(grid: Grid, mines: Sequence[tuple[MineKind, Sequence[Cell]]]) -> Layout:
    stocks = tuple(Stock(kind, len(cells), grid.land) for kind, cells in mines)
    return Layout(Setup(grid, stocks), tuple(grid.mask(cells) for _, cells in mines))


def _drawn(
    layout: Layout, look: Look, mines: Mapping[str, MineLook], lit: Cell | None = None
) -> Content:
    view = Board(layout, opened=layout.safe, shown=layout.mines).view
    lights = {Light.CLUE: layout.grid.bit(lit)} if lit else {}
    return picture(view, look, Overlay(mines=mines, lights=lights))


def _captioned(caption: str, drawing: Content) -> Content:
    return joined((muted(caption), drawing), "\n")
