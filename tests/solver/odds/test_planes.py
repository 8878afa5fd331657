from itertools import product

from roguesweeper.engine.grid import Grid
from roguesweeper.solver.odds import planes


def test_counting_around_is_right_for_every_block():
    grid = Grid.rectangle(3, 3)
    for chosen in product((False, True), repeat=9):
        cells = grid.mask(divmod(place, 3) for place in range(9) if chosen[place])
        counts = planes.count_around(cells, grid.stride)
        assert planes.number_at(counts, grid.bit((1, 1))) == sum(chosen) - chosen[4]


def test_subtraction_is_right_for_every_pair_of_numbers():
    for first, second in product(range(9), repeat=2):
        pair = (planes.with_number(planes.ZEROS, 1, number) for number in (first, second))
        difference, below_zero = planes.subtract(*pair)
        assert below_zero == (first < second)
        assert below_zero or planes.number_at(difference, 1) == first - second
