"""Choosing the cells of a board for the landing and for a goal's targets."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from roguesweeper.engine.grid import Grid, Mask
from roguesweeper.engine.layout import Layout
from roguesweeper.engine.random import Rng
from roguesweeper.generator.shapes import outer_coast
from roguesweeper.solver.geometry import pick, ripples, within


def choose_landing(grid: Grid, rng: Rng) -> Mask:
    """A cell of the outer coast toward one end of the island, so that there is far to go."""
    coast = outer_coast(grid)
    return pick(farthest(ripples(grid, pick(coast, rng)), coast, 3), rng)


def detours(layout: Layout, start: Mask) -> list[Mask]:
    """The safe cells, by how many digs it takes at the least to join them to the start."""
    grid, layers, reached = layout.grid, [start], start
    while layer := layout.cascade(grid.grow(reached) & layout.safe, reached):
        layers.append(layer)
        reached |= layer
    return layers


def farthest(layers: Iterable[Mask], among: Mask, count: int) -> Mask:
    """Those of `among` in the last `count` layers that hold any."""
    cells = 0
    for layer in [layer for layer in layers if layer & among][-count:]:
        cells |= layer & among
    return cells


@dataclass(frozen=True)
class Sites:
    """A proved board on which a goal is to choose its targets, many digs from the landing."""

    layout: Layout
    landing: Mask
    marks: int
    """How many targets the island asks for."""
    gates: Mask
    """The cells that would spoil an insight if given away. `scatter` keeps off them if it can."""
    apart: bool
    """Targets far apart make for a higher par. Otherwise they keep together, and leave the far
    third of the island for chests."""
    reach: int
    """The most layers from the landing at which a target should lie; 0 if it is left open."""
    rng: Rng

    @cached_property
    def opened(self) -> Mask:
        """The cells that landing opens."""
        return self.layout.cascade(self.landing)

    @cached_property
    def layers(self) -> list[Mask]:
        """The safe cells that take one dig to reach, then two, and so on."""
        return detours(self.layout, self.opened)[1:]

    def within_reach(self, layers: list[Mask], wanted: Mask) -> list[Mask]:
        """The layers up to `reach`, or else up to the first that holds a wanted cell."""
        first = next((number for number, layer in enumerate(layers) if layer & wanted), len(layers))
        return layers[: max(self.reach, first + 1)] if self.reach else layers

    def scatter(self, layers: list[Mask], avoiding: Mask) -> Mask:
        """One target from the last layers, and the others from the later half, none close by."""
        grid, liked = self.layout.grid, ~(avoiding | self.gates)
        if self.reach:
            layers = self.within_reach(layers, ~avoiding)
        elif not self.apart:
            layers = layers[: (2 * len(layers) + 2) // 3]
        possible = farthest(layers, grid.land, len(layers))
        if not possible:
            return 0
        cells = pick(farthest(layers, liked, 2) or possible, self.rng)
        later_half = farthest(layers, grid.land, (len(layers) + 1) // 2)
        for _ in range(min(self.marks, possible.bit_count()) - 1):
            clear = possible & ~within(grid, cells, 2)
            free = later_half & liked & clear or liked & clear or clear or possible & ~cells
            rings = list(ripples(grid, cells))
            cells |= pick(farthest(rings if self.apart else reversed(rings), free, 2), self.rng)
        return cells
