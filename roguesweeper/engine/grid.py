"""The shape of a board, and sets of its cells held as big integers."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

Cell = tuple[int, int]
"""(row, column), from 0."""
Offset = tuple[int, int]
"""(rows down, columns right)."""
Area = tuple[Offset, ...]
Mask = int
"""A set of cells: bit `row * stride + column` stands for a cell."""

REACH = 3
"""The longest offset of an area. Rows lie this many unused bits apart, so no shift wraps."""

AROUND: Area = ((-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1))
ORTHOGONAL: Area = ((-1, 0), (0, -1), (0, 1), (1, 0))
CORNERS: Area = ((-1, -1), (-1, 1), (1, -1), (1, 1))


def indices(mask: Mask) -> Iterator[int]:
    """The positions of the set bits, lowest first, which is reading order."""
    if mask > 0 and mask.bit_count() == 1:  # Mostly so, and far quicker.
        return iter((mask.bit_length() - 1,))
    return _set_bits(mask)


def _set_bits(mask: Mask) -> Iterator[int]:
    digits = bin(mask)[:1:-1]
    index = digits.find("1")
    while index >= 0:
        yield index
        index = digits.find("1", index + 1)


@dataclass(frozen=True)
class Grid:
    """A rectangle of which only `land` is part of the board."""

    width: int
    height: int
    land: Mask

    @classmethod
    def rectangle(cls, width: int, height: int) -> Grid:
        row = (1 << width) - 1
        return cls(width, height, sum(row << top * (width + REACH) for top in range(height)))

    @classmethod
    def of(cls, width: int, height: int, land: Iterable[Cell]) -> Grid:
        return cls(width, height, cls(width, height, 0).mask(land))

    @cached_property
    def stride(self) -> int:
        return self.width + REACH

    @cached_property
    def coast(self) -> Mask:
        """Land with water, or the edge, on one of its four sides."""
        inland = self.land
        for offset in ORTHOGONAL:
            inland &= self.shift(self.land, offset)
        return self.land & ~inland

    def __contains__(self, cell: Cell) -> bool:
        row, column = cell
        inside = 0 <= row < self.height and 0 <= column < self.width
        return inside and bool(self.land & self.bit(cell))

    def index(self, cell: Cell) -> int:
        return cell[0] * self.stride + cell[1]

    def cell(self, index: int) -> Cell:
        return divmod(index, self.stride)

    def bit(self, cell: Cell) -> Mask:
        return 1 << cell[0] * self.stride + cell[1]

    def mask(self, cells: Iterable[Cell]) -> Mask:
        mask = 0
        for cell in cells:
            mask |= self.bit(cell)
        return mask

    def land_among(self, cells: Iterable[Cell]) -> Mask:
        """As `mask`, for cells that may be water or off the board."""
        return self.mask(cell for cell in cells if cell in self)

    def cells(self, mask: Mask) -> list[Cell]:
        """The cells of a mask in reading order."""
        stride = self.stride
        return [divmod(index, stride) for index in indices(mask)]

    def row(self, row: int) -> Mask:
        return ((1 << self.width) - 1) << row * self.stride & self.land

    def column(self, column: int) -> Mask:
        return self.mask((row, column) for row in range(self.height)) & self.land

    def rows(self) -> list[Mask]:
        """Those with land in them."""
        return [cells for row in range(self.height) if (cells := self.row(row))]

    def columns(self) -> list[Mask]:
        return [cells for column in range(self.width) if (cells := self.column(column))]

    def shift(self, mask: Mask, offset: Offset) -> Mask:
        """Every cell moved by `offset`; those that land in water are dropped."""
        distance = offset[0] * self.stride + offset[1]
        return (mask << distance if distance >= 0 else mask >> -distance) & self.land

    def spread(self, mask: Mask, area: Area) -> Mask:
        """The cells that lie at one of the offsets from a cell of the mask."""
        reached = 0
        for offset in area:
            reached |= self.shift(mask, offset)
        return reached

    def gather(self, mask: Mask, area: Area) -> Mask:
        """The cells from which `spread` would reach a cell of the mask."""
        return self.spread(mask, tuple((-down, -right) for down, right in area))

    def grow(self, mask: Mask) -> Mask:
        """The cells and their eight neighbours."""
        wide = mask | mask << 1 | mask >> 1
        return (wide | wide << self.stride | wide >> self.stride) & self.land

    def flood(self, start: Mask, within: Mask) -> Mask:
        """The part of `within` that is joined to `start`, diagonals included."""
        reached = start & within
        while (further := self.grow(reached) & within) != reached:
            reached = further
        return reached
