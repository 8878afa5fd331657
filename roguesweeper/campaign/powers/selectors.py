"""The cells that a selector stands for."""

from itertools import product

from roguesweeper.campaign.powers.moment import Moment
from roguesweeper.campaign.state import VoyageView
from roguesweeper.engine.grid import CORNERS, ORTHOGONAL, Cell, Grid, Mask, indices
from roguesweeper.packs.vocabulary.pictures import area_of
from roguesweeper.packs.vocabulary.selectors import Anchor, Figure, Selector


def regions(selector: Selector, view: VoyageView, moment: Moment, reach: int) -> list[Mask]:
    """The land under the figure at each of its anchors. `reach` is its own, as modified."""
    grid = view.ashore().board.grid
    allowed = {None: grid.land, "coast": grid.coast, "inland": ~grid.coast}[selector.only]
    anchors = _anchors(selector.at, view, moment)
    masks = [grid.land_among(_figure(selector, grid, it, reach)) & allowed for it in anchors]
    return [union(masks)] if selector.at is Anchor.BLAST else masks


def covered(selector: Selector, view: VoyageView, moment: Moment, reach: int) -> set[Cell]:
    """All that it covers, with the water, where foes may be."""
    grid = view.ashore().board.grid
    if selector.only:
        return set(grid.cells(union(regions(selector, view, moment, reach))))
    anchors = _anchors(selector.at, view, moment)
    return {cell for anchor in anchors for cell in _figure(selector, grid, anchor, reach)}


def union(masks: list[Mask]) -> Mask:
    cells = 0
    for mask in masks:
        cells |= mask
    return cells


def searched(grid: Grid, start: Mask, among: Mask, count: int) -> Mask:
    """The cells looked at, nearest first by the way over land, to find so many of `among`.

    Ties go to reading order.
    """
    seen, ring = 0, start
    while ring:
        for index in indices(ring):
            seen |= 1 << index
            if (seen & among).bit_count() == count:
                return seen
        ring = grid.grow(seen) & ~seen
    return seen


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
        case Anchor.CRATERS:
            return board.grid.cells(board.craters)
        case Anchor.BLAST:
            return list(moment.blast)


def _figure(selector: Selector, grid: Grid, middle: Cell, reach: int) -> list[Cell]:
    row, column = middle
    rows, columns = range(-1, grid.height + 1), range(-1, grid.width + 1)
    match selector.shape:
        case Figure.ISLAND:
            return list(product(rows, columns))
        case Figure.ROW:
            return list(product([row], columns))
        case Figure.COLUMN:
            return list(product(rows, [column]))
        case Figure.CELL:
            offsets = [(0, 0), *(area_of(selector.area) if selector.area else ())]
        case Figure.SQUARE:
            span = range(-reach, reach + 1)
            offsets = list(product(span, span))
        case Figure.CROSS | Figure.SALTIRE:
            arms = ORTHOGONAL if selector.shape is Figure.CROSS else CORNERS
            offsets = [(down * n, right * n) for down, right in arms for n in range(reach + 1)]
    return [(row + down, column + right) for down, right in offsets]
