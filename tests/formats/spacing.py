"""Small boards of any density, written with spaces in every way, and the verdict on a reading."""

from itertools import product

from roguesweeper import BadInput, annotate
from roguesweeper.engine.random import Rng
from tests.formats.shapes import (
    SAVED_AS,
    fields,
    framed,
    keycap,
    labelled,
    layout,
    parted,
    position,
    swap,
)

SAME, REFUSED, MISREAD = "same", "refused", "misread"


class Sample:
    """A board from 1x2 to 9x8 after some digs. Few mines make blank outer rows common."""

    def __init__(self, seed):
        rng = Rng.of("spacing", seed)
        width = rng.between(1, 9)
        height = rng.between(1 if width > 1 else 2, 8)
        cells = list(product(range(height), range(width)))
        self.mines = rng.between(1, 1 + len(cells) // 6)
        mines = set(rng.sample(cells, self.mines))
        self.rows = ["".join(".*"[(r, c) in mines] for c in range(width)) for r in range(height)]
        self.counts = swap(annotate(self.rows), ".", "0")
        safe = [cell for cell in cells if cell not in mines]
        opened, digs = set(), rng.sample(safe, min(len(safe), rng.between(1, 4)))
        while digs:
            row, column = cell = digs.pop()
            if cell in safe and cell not in opened:
                opened.add(cell)
                if self.counts[row][column] == "0":
                    digs += product(range(row - 1, row + 2), range(column - 1, column + 2))
        self.seen = [
            "".join(count if (r, c) in opened else "?" for c, count in enumerate(row))
            for r, row in enumerate(self.counts)
        ]


def barred(rows):
    return [f"| {row} |" for row in parted(rows, " | ")]


def under_a_heading(rows):
    return [*barred([" " * len(rows[0])]), "|---" * len(rows[0]) + "|", *barred(rows)]


def lettered(rows):
    return parted(["ABCDEFGHI"[: len(rows[0])], *rows], " ") if len(rows[0]) > 2 else rows


def numbered(rows):
    lines = [f"{number} {row}" for number, row in enumerate(parted(rows, " "), 1)]
    return lines if len(rows) > 2 else rows


SHAPES = {
    "rows": lambda rows: rows,
    "spaced": lambda rows: parted(rows, " "),
    "spaced widely": lambda rows: parted(rows, "  "),
    "right-aligned": lambda rows: ["".join(f"{cell:>2}" for cell in row) for row in rows],
    "spaced, with labels": lambda rows: labelled(rows, " ", " ") if len(rows) > 2 else rows,
    "spaced, with column labels": lettered,
    "spaced, with row labels": numbered,
    "in a frame": framed,
    "in a padded frame": lambda rows: framed([f" {row} " for row in rows]),
    "spaced in a frame": lambda rows: framed(parted(rows, " ")),
    "spaced in a padded frame": lambda rows: framed([f" {row} " for row in parted(rows, " ")]),
    "between bars": barred,
    "parted by bars": lambda rows: parted(rows, "|"),
    "labelled": lambda rows: labelled(rows, "|", "_", "|"),
    "under an empty heading": under_a_heading,
    "commas": lambda rows: fields(rows, ",", empty=" "),
    "tabs": lambda rows: fields(rows, "\t", empty=" "),
}
POSITION_SHAPES = SHAPES | {
    "minesweepr": lambda rows: swap(rows, "?", "x"),
    "dots for hidden cells": lambda rows: swap(rows, "?", "."),
    "spaced, with dots for hidden cells": lambda rows: parted(swap(rows, "?", "."), " "),
    "emoji": lambda rows: ["".join(map(keycap, row)) for row in swap(rows, " ", "0")],
    ".mine": lambda rows: [f"{len(rows[0])}x{len(rows)}x1", *rows],
}
ENDINGS = {"whole": lambda lines: lines, "trimmed": lambda lines: [x.rstrip() for x in lines]}


def texts(shape, rows, blank):
    lines = shape(swap(rows, "0", blank))
    return {saved(end(lines)) for saved in SAVED_AS.values() for end in ENDINGS.values()}


def without_last_blanks(rows):
    """Blank rows at the bottom and columns at the right move no cell, and trimming erases them."""
    return "\n".join(row.rstrip("0") for row in rows).rstrip()


def position_verdict(data, sample):
    try:
        rows = position(data, sample.mines).view.rows()
    except BadInput:
        return REFUSED
    same = without_last_blanks(swap(rows, ".", "0")) == without_last_blanks(sample.seen)
    return SAME if same else MISREAD


def layout_verdict(data, sample):
    try:
        rows = swap(annotate(layout(data)), ". ", "00")
    except BadInput:
        return REFUSED
    return SAME if without_last_blanks(rows) == without_last_blanks(sample.counts) else MISREAD
