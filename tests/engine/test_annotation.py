import pytest
from hypothesis import given
from hypothesis import strategies as st

from roguesweeper import BadInput, annotate

boards = st.integers(0, 7).flatmap(
    lambda width: st.lists(st.text("* ", min_size=width, max_size=width), max_size=7)
)


@given(boards)
def test_each_safe_cell_counts_the_mines_around_it(rows):
    def cell(row, column):
        near = "".join(
            line[max(column - 1, 0) : column + 2] for line in rows[max(row - 1, 0) : row + 2]
        )
        return "*" if rows[row][column] == "*" else str(near.count("*") or " ")

    assert annotate(rows) == [
        "".join(cell(row, column) for column in range(len(line))) for row, line in enumerate(rows)
    ]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([], []),
        ([""], [""]),
        ([" * ", "* *", "   ", "** "], ["2*2", "*3*", "342", "**1"]),
        ([" *", "* *", "", "**"], ["2*2", "*3*", "342", "**1"]),
        (["***", "* *", "***"], ["***", "*8*", "***"]),
        (["*", "", ""], ["*", "1", " "]),
        (["*...", "...."], ["*1..", "11.."]),
        (["*..", "", "     "], ["*1."]),
        (["*. . "], ["*1 . "]),
    ],
)
def test_boards_as_people_write_them(rows, expected):
    assert annotate(rows) == expected


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["*..", ".."], "row 2, column 3: the row ends early; row 1 is 3 wide"),
        (["*", "..."], "row 1, column 2"),
        (["...", "", "..."], "row 2, column 1"),
        (["  ", "*x"], "row 2, column 2: 'x' is not a cell"),
        (["*\t"], r"column 2: '\\t'"),
        (["*" * 1001], "at most 1000x1000"),
        ("* *", "list of rows"),
    ],
)
def test_a_bad_board_says_where(rows, message):
    with pytest.raises(BadInput, match=message):
        annotate(rows)
