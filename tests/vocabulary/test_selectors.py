"""Which cells an effect touches, and which a tool may be aimed at."""

from contextlib import suppress

from roguesweeper.engine.actions import Dig
from roguesweeper.engine.errors import Refused
from tests.vocabulary.scenes import aim, island, picture, used
from tests.vocabulary.words import each
from tests.voyages import play

FIELD = """
    L****$
    ******
    ******
    ******
    X****$
"""


def touched(selector):
    """The cells that a survey counts, when it is aimed at C3."""
    board = used(f'{{ effect = "survey", cells = {{ {selector} }} }}', FIELD, at=(2, 2)).board
    cells = [cell for tally in board.tallies for cell in board.grid.cells(tally.cells)]
    return picture(board.grid, board.grid.mask(cells))


@each(
    "Figure",
    ("shape", "reach", "expected"),
    [
        ("cell", 1, "...... ...... ..#... ...... ......"),
        ("square", 1, "...... .###.. .###.. .###.. ......"),
        ("square", 2, "#####. #####. #####. #####. #####."),
        ("cross", 2, "..#... ..#... #####. ..#... ..#..."),
        ("saltire", 2, "#...#. .#.#.. ..#... .#.#.. #...#."),
        ("row", 1, "...... ...... ###### ...... ......"),
        ("column", 1, "..#... ..#... ..#... ..#... ..#..."),
        ("island", 1, "###### ###### ###### ###### ######"),
    ],
)
def test_a_figure(shape, reach, expected):
    assert touched(f'shape = "{shape}", reach = {reach}') == expected


@each(
    "Anchor",
    ("anchor", "expected"),
    [
        ("cell", "...... ..#... .###.. ..#... ......"),
        ("landing", "##.... #..... ...... ...... ......"),
        ("chests", "....## .....# ...... .....# ....##"),
        ("far_chest", "...... ...... ...... .....# ....##"),
        ("goal", "...... ...... ...... #..... ##...."),
    ],
)
def test_an_anchor(anchor, expected):
    assert touched(f'shape = "cross", at = "{anchor}"') == expected


@each(
    "Selector.only",
    ("only", "expected"),
    [
        ("coast", "...... ...... #....# ...... ......"),
        ("inland", "...... ...... .####. ...... ......"),
    ],
)
def test_a_figure_keeps_to_a_part_of_the_island(only, expected):
    assert touched(f'shape = "row", only = "{only}"') == expected


@each(
    "ToolAim",
    ("sort", "expected"),
    [
        ("any", "#### #### ####"),
        ("hidden", ".##. #### ###."),
        ("open", "#... .... ...#"),
        ("coast", "#### #..# ####"),
        ("edge", ".#.. ##.. ...."),
        ("mine", "...# .... ...."),
        ("chest", ".... ..#. ...."),
    ],
)
def test_where_a_tool_may_be_aimed(sort, expected):
    tool = f'aim = "{sort}"\ndo = [{{ effect = "gain_coins" }}]'
    voyage, _ = play(island("L*** **$* X**.", tool=tool), Dig((0, 3)), Dig((2, 3)))
    grid, allowed = voyage.view.board.grid, []
    for cell in grid.cells(grid.land):
        with suppress(Refused):
            play(voyage, aim(cell))
            allowed.append(cell)
    assert picture(grid, grid.mask(allowed)) == expected
