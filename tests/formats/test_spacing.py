"""However a board is spaced, indented or trimmed, it reads back the same or is refused."""

import pytest

from tests.formats.shapes import layout, position, swap
from tests.formats.spacing import (
    MISREAD,
    POSITION_SHAPES,
    SAME,
    SHAPES,
    Sample,
    layout_verdict,
    position_verdict,
    texts,
)

SAMPLES = [Sample(seed) for seed in range(20)]


def check(verdict, shape, boards):
    verdicts = {
        data: verdict(data, sample)
        for sample, rows, blank in boards
        for data in texts(shape, rows, blank)
    }
    assert [data for data, found in verdicts.items() if found == MISREAD] == []
    # Refusing everything would pass the check above.
    assert list(verdicts.values()).count(SAME) > len(verdicts) / 2


@pytest.mark.parametrize("shape", POSITION_SHAPES)
def test_no_position_is_misread(shape):
    boards = [(sample, sample.seen, blank) for sample in SAMPLES for blank in "0 "]
    check(position_verdict, POSITION_SHAPES[shape], boards)


@pytest.mark.parametrize("shape", SHAPES)
def test_no_layout_is_misread(shape):
    counted = [(sample, sample.counts, " ") for sample in SAMPLES]
    dotted = [(sample, sample.rows, ".") for sample in SAMPLES]
    check(layout_verdict, SHAPES[shape], counted + dotted)


@pytest.mark.parametrize("shape", ["rows", "spaced", "spaced widely", "right-aligned"])
def test_spaces_for_blanks_are_read_whole_if_the_first_column_has_a_hidden_cell(shape):
    samples = [sample for sample in SAMPLES if any(row[0] == "?" for row in sample.seen)]
    assert samples
    for sample in samples:
        text = "\n".join(SHAPES[shape](swap(sample.seen, "0", " ")))
        assert position(text, sample.mines).view.rows() == swap(sample.seen, "0", "."), text


@pytest.mark.parametrize(("shape", "name"), [("rows", None), ("spaced", "spaced")])
def test_mines_and_spaces_keep_every_cell(shape, name):
    for sample in SAMPLES:
        text = "\n".join(SHAPES[shape](swap(sample.rows, ".", " "))) + "\n"
        assert swap(layout(text, name), " ", ".") == sample.rows, text
