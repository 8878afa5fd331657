"""A number from 0 to 8 for every cell at once, held as four masks: one for each binary digit."""

from roguesweeper.engine.grid import Mask

Planes = tuple[Mask, Mask, Mask, Mask]
"""The cells whose number holds a 1, a 2, a 4 and an 8."""
ZEROS: Planes = (0, 0, 0, 0)


def of_numbers(showing: list[Mask]) -> Planes:
    """From the cells that hold 0, those that hold 1, and so on to 8."""
    _, one, two, three, four, five, six, seven, eight = showing
    return one | three | five | seven, two | three | six | seven, four | five | six | seven, eight


def count_around(cells: Mask, stride: int) -> Planes:
    """How many of the cells lie in each 3x3 block, its centre aside."""
    left, right = cells << 1, cells >> 1
    beside_ones, beside_twos = left ^ right, left & right
    row_ones, row_twos = beside_ones ^ cells, beside_twos | beside_ones & cells

    above, below = row_ones << stride, row_ones >> stride
    either = above ^ below
    ones, carry = either ^ beside_ones, above & below | either & beside_ones

    above, below = row_twos << stride, row_twos >> stride
    either = above ^ below
    twos, fours = either ^ beside_twos, above & below | either & beside_twos

    more = twos & carry
    return ones, twos ^ carry, fours ^ more, fours & more


def subtract(first: Planes, second: Planes) -> tuple[Planes, Mask]:
    """The differences, and the cells in which they fall below zero."""
    ones, twos = first[0] ^ second[0], first[1] ^ second[1]
    fours, eights = first[2] ^ second[2], first[3] ^ second[3]
    from_twos = ones & second[0]
    from_fours = from_twos ^ twos & (second[1] ^ from_twos)
    from_eights = from_fours ^ fours & (second[2] ^ from_fours)
    below_zero = from_eights ^ eights & (second[3] ^ from_eights)
    return (ones, twos ^ from_twos, fours ^ from_fours, eights ^ from_eights), below_zero


def unequal(first: Planes, second: Planes) -> Mask:
    return (
        (first[0] ^ second[0])
        | (first[1] ^ second[1])
        | (first[2] ^ second[2])
        | (first[3] ^ second[3])
    )


def within(planes: Planes, cells: Mask) -> Planes:
    """The same numbers in those cells, and 0 elsewhere."""
    return planes[0] & cells, planes[1] & cells, planes[2] & cells, planes[3] & cells


def with_number(planes: Planes, cells: Mask, number: int) -> Planes:
    """The planes with that number in cells that held 0."""
    ones, twos, fours, eights = planes
    return (
        ones | cells if number & 1 else ones,
        twos | cells if number & 2 else twos,
        fours | cells if number & 4 else fours,
        eights | cells if number & 8 else eights,
    )


def holding(planes: Planes, cells: Mask, number: int) -> Mask:
    """Those of the cells that hold the number."""
    return cells & ~unequal(planes, with_number(ZEROS, cells, number))


def number_at(planes: Planes, bit: Mask) -> int:
    ones, twos, fours, eights = planes
    return (ones & bit and 1) + (twos & bit and 2) + (fours & bit and 4) + (eights & bit and 8)


def tally(masks: list[Mask]) -> Planes:
    """In how many of the masks each cell is."""
    ones = twos = fours = eights = 0
    for carry in masks:
        ones, carry = ones ^ carry, ones & carry
        twos, carry = twos ^ carry, twos & carry
        fours, eights = fours ^ carry, eights | fours & carry
    return ones, twos, fours, eights
