"""From a recipe to the public terms of a board: its stocks, their zones, and its rule's cells."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from roguesweeper.engine.grid import ORTHOGONAL, Grid, Mask
from roguesweeper.engine.laws import Law
from roguesweeper.engine.random import Rng
from roguesweeper.engine.setup import MOST_REGIONS, Setup, Stock
from roguesweeper.generator.recipe import (
    Blur,
    Boost,
    Cover,
    Pattern,
    Placement,
    Read,
    Recipe,
    Reshape,
    RulePart,
    Totals,
)
from roguesweeper.solver.geometry import pick, pick_many

_PATCH_CELLS = 12
_REGION_CELLS = 6, 11


def mines_wanted(recipe: Recipe, grid: Grid) -> int:
    share = (grid.land.bit_count() * recipe.percent + 50) // 100
    return _lawful(max(1, share, sum(special.count for special in recipe.specials)), recipe, grid)


def setup_for(recipe: Recipe, grid: Grid, keep_percent: int, rng: Rng) -> Setup:
    """The setup before any chest is placed, with `keep_percent` of the mines."""
    total = _lawful(_part(mines_wanted(recipe, grid), keep_percent), recipe, grid)
    bare = Setup(grid, (Stock(recipe.plain, total, grid.land),), tallied=recipe.regions)
    return with_specials(under_rule(bare, recipe.rule, rng), recipe, keep_percent, chests=0)


def under_rule(setup: Setup, rule: Iterable[RulePart], rng: Rng) -> Setup:
    for part in rule:
        setup = _under(part, setup, rng)
    return setup


def with_specials(setup: Setup, recipe: Recipe, keep_percent: int, chests: Mask) -> Setup:
    """Shares the mines out among the kinds. Any beyond half of a kind's zone stay plain."""
    plain, specials = setup.mines, []
    for special in recipe.specials:
        zone = zone_of(special.placement, setup.grid, chests)
        count = min(_part(special.count, keep_percent), zone.bit_count() // 2, plain)
        specials.append(Stock(special.kind, count, zone))
        plain -= count
    return replace(setup, stocks=(replace(setup.stocks[0], count=plain), *specials))


def zone_of(placement: Placement, grid: Grid, chests: Mask) -> Mask:
    match placement:
        case Placement.ANYWHERE:
            return grid.land
        case Placement.COAST:
            return grid.coast
        case Placement.INLAND:
            return grid.land & ~grid.coast
        case Placement.CHEST:
            return grid.grow(chests) & ~chests


def covered(cover: Cover, grid: Grid, rng: Rng) -> Mask:
    match cover.pattern:
        case Pattern.ROWS | Pattern.COLUMNS:
            lines = grid.rows() if cover.pattern is Pattern.ROWS else grid.columns()
            return sum(_spaced(lines, _part(len(lines), cover.percent), rng))
        case Pattern.PATCHES:
            return _patches(grid, _part(grid.land.bit_count(), cover.percent), rng)
        case Pattern.SCATTER:
            offered = grid.land
        case Pattern.COAST:
            offered = grid.coast
        case Pattern.INLAND:
            offered = grid.land & ~grid.coast
        case Pattern.CHEQUER:
            offered = grid.mask(cell for cell in grid.cells(grid.land) if sum(cell) % 2)
    return pick_many(offered, _part(offered.bit_count(), cover.percent), rng)


def _under(part: RulePart, setup: Setup, rng: Rng) -> Setup:
    grid = setup.grid
    unmarked = ~sum(cells for _, cells in (*setup.marks, *setup.readings))
    match part:
        case Law():
            return replace(setup, laws=(*setup.laws, part))
        case Read(reading, cover):
            cells = covered(cover, grid, rng) & unmarked
            return replace(setup, readings=(*setup.readings, (reading, cells)))
        case Blur(mark, cover):
            cells = covered(cover, grid, rng) & unmarked
            # A table goes last, where a save has it.
            marks = sorted((*setup.marks, (mark, cells)), key=lambda it: it[0].table is not None)
            return replace(setup, marks=tuple(marks))
        case Boost(factor, cover):
            return replace(setup, boosted=setup.boosted | covered(cover, grid, rng), boost=factor)
        case Totals(rows, columns, regions):
            lines = _spaced(grid.rows(), rows, rng) + _spaced(grid.columns(), columns, rng)
            areas = _regions(setup, min(regions, MOST_REGIONS - len(setup.regions)), rng)
            return replace(setup, tallied=tuple(dict.fromkeys((*setup.tallied, *lines, *areas))))
        case Reshape(area):
            plain, *others = setup.stocks
            plain = replace(plain, kind=replace(plain.kind, area=area))
            return replace(setup, stocks=(plain, *others))


def _lawful(mines: int, recipe: Recipe, grid: Grid) -> int:
    for part in recipe.rule:
        if isinstance(part, Law):
            mines = part.nearest_total(grid, mines)
    return mines


def _part(whole: int, percent: int) -> int:
    """Rounded up, so that something never becomes nothing."""
    return -(-whole * percent // 100)


def _spaced(lines: list[Mask], count: int, rng: Rng) -> list[Mask]:
    """One line from each of `count` equal bands."""
    count = min(count, len(lines))
    bands = (lines[len(lines) * n // count : len(lines) * (n + 1) // count] for n in range(count))
    return [rng.choice(band) for band in bands]


def _patches(grid: Grid, size: int, rng: Rng) -> Mask:
    cells = pick_many(grid.land, -(-size // _PATCH_CELLS), rng)
    while (missing := size - cells.bit_count()) > 0:
        edge = grid.spread(cells, ORTHOGONAL) & ~cells or pick(grid.land & ~cells, rng)
        cells |= pick_many(edge, min(missing, edge.bit_count() // 2 + 1), rng)
    return cells


def _regions(setup: Setup, count: int, rng: Rng) -> list[Mask]:
    """Compact patches that overlap no other region. A small island has room for fewer."""
    grid, regions = setup.grid, list[Mask]()
    while len(regions) < count:
        taken = sum(setup.regions) + sum(regions)
        if not (seeds := grid.land & ~grid.grow(taken)):
            break
        cells, size = pick(seeds, rng), rng.between(*_REGION_CELLS)
        while edge := grid.spread(cells, ORTHOGONAL) & ~(cells | taken):
            cells |= pick_many(edge, min(size - cells.bit_count(), edge.bit_count() // 2 + 1), rng)
            if cells.bit_count() == size:
                break
        regions.append(cells)
    return sorted(regions, key=lambda cells: cells & -cells)
