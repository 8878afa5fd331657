"""The cells that a selector stands for."""

from collections.abc import Iterable

from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.state import VoyageView
from roguesweeper.engine.grid import AROUND, ORTHOGONAL, Cell, Grid, Mask
from roguesweeper.packs.vocabulary.pictures import area_of
from roguesweeper.packs.vocabulary.selectors import Anchor, Figure, Selector

_DIAGONAL = tuple(offset for offset in AROUND if offset not in ORTHOGONAL)


def regions(selector: Selector, view: VoyageView, moment: Moment, reach: int) -> list[Mask]:
    """The selector's figure at each of its anchors. `reach` is its own, as modified."""
    grid = view.ashore().board.grid
    allowed = {None: grid.land, "coast": grid.coast, "inland": ~grid.coast}[selector.only]
    anchors = _anchors(selector.at, view, moment)
    if selector.area:
        offsets = ((0, 0), *area_of(selector.area))
        return [_placed(grid, anchor, offsets) & allowed for anchor in anchors]
    return [_figure(selector.shape, grid, anchor, reach) & allowed for anchor in anchors]


def union(masks: list[Mask]) -> Mask:
    cells = 0
    for mask in masks:
        cells |= mask
    return cells


def _anchors(anchor: Anchor, view: VoyageView, moment: Moment) -> list[Cell]:
    visit, board = view.ashore()
    match anchor:
        case Anchor.CELL:
            return [moment.cell]
        case Anchor.LANDING:
            return [visit.landing]
        case Anchor.CHESTS:
            return [chest.cell for chest in visit.waiting_chests]
        case Anchor.FAR_CHEST:
            return [chest.cell for chest in visit.waiting_chests[-1:]]
        case Anchor.GOAL:
            return board.grid.cells(visit.targets)


def _figure(figure: Figure, grid: Grid, middle: Cell, reach: int) -> Mask:
    row, column = middle
    span = range(-reach, reach + 1)
    match figure:
        case Figure.ISLAND:
            return grid.land
        case Figure.ROW:
            return grid.row(row)
        case Figure.COLUMN:
            return grid.column(column)
        case Figure.CELL:
            offsets = [(0, 0)]
        case Figure.SQUARE:
            offsets = [(down, right) for down in span for right in span]
        case Figure.CROSS | Figure.SALTIRE:
            arms = ORTHOGONAL if figure is Figure.CROSS else _DIAGONAL
            offsets = [(down * n, right * n) for down, right in arms for n in range(reach + 1)]
    return _placed(grid, middle, offsets)


def _placed(grid: Grid, middle: Cell, offsets: Iterable[Cell]) -> Mask:
    row, column = middle
    cells = ((row + down, column + right) for down, right in offsets)
    return grid.mask(cell for cell in cells if cell in grid)
