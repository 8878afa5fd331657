import pytest

from roguesweeper.engine.grid import Grid
from roguesweeper.engine.notation import read_layout
from roguesweeper.engine.random import Rng
from roguesweeper.generator.recipe import Shape
from roguesweeper.generator.shapes import coastline, outer_coast

ISLANDS = [shape for shape in Shape if shape is not Shape.RECTANGLE]


def coastlines(shape, width=14, height=11):
    return [coastline(shape, width, height, Rng(seed)) for seed in range(10)]


@pytest.mark.parametrize("size", [(6, 5), (6, 20), (30, 5), (14, 11), (30, 20)])
@pytest.mark.parametrize("shape", Shape)
def test_an_island_is_one_piece_that_fills_most_of_its_frame(shape, size):
    for grid in coastlines(shape, *size):
        assert not grid.land & ~Grid.rectangle(*size).land
        assert grid.flood(grid.land & -grid.land, grid.land) == grid.land
        assert grid.land.bit_count() > size[0] * size[1] // 2


@pytest.mark.parametrize("shape", ISLANDS)
def test_no_two_coastlines_are_alike(shape):
    assert len(set(coastlines(shape))) == 10


def test_a_lagoon_has_a_shore_that_no_boat_can_reach():
    assert all(grid.coast & ~outer_coast(grid) for grid in coastlines(Shape.LAGOON))


def test_a_neck_is_narrow_in_the_middle():
    for grid in coastlines(Shape.NECK):
        assert 3 <= min(grid.column(column).bit_count() for column in range(4, 10)) <= 5


def test_the_outer_coast_follows_an_inlet_but_not_a_lake():
    grid = read_layout("...~...\n...~...\n.......\n.......\n...~...\n.......\n.......").grid
    assert outer_coast(grid) & grid.bit((2, 3))
    assert not outer_coast(grid) & grid.bit((3, 3))
