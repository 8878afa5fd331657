"""One board written in every shape, by code that shares nothing with the readers."""

import io
import json

from roguesweeper import BadInput, annotate
from roguesweeper.engine.board import Board
from roguesweeper.engine.notation import layout_rows
from roguesweeper.engine.random import Rng
from roguesweeper.formats.catalogue import read_boards
from roguesweeper.formats.meaning import layout_rows_of, position_of
from roguesweeper.formats.sheet import Want
from roguesweeper.generator.plain import scattered

NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")


def sheet(data, want, name=None):
    data = data.encode() if isinstance(data, str) else data
    for entry in read_boards(io.BytesIO(data), want, name):
        return entry.sheet()
    raise BadInput("no board")


def layout(data, name=None):
    return layout_rows_of(sheet(data, Want.LAYOUT, name))


def position(data, mines=None, name=None):
    return position_of(sheet(data, Want.POSITION, name), mines)


class Game:
    """A board of any size after its first dig, with something still hidden."""

    def __init__(self, seed):
        rng = Rng.of("shapes", seed)
        self.width, self.height = rng.between(5, 13), rng.between(5, 12)
        self.mines = self.width * self.height // 5
        self.start = rng.between(0, self.height - 1), rng.between(0, self.width - 1)
        self.truth = scattered(self.width, self.height, self.mines, self.start, rng)
        self.view = Board.landed(self.truth, self.start).view
        self.seen = [row.replace(".", "0") for row in self.view.rows()]
        self.rows = layout_rows(self.truth)
        self.counts = [row.replace(".", "0") for row in annotate(self.rows)]

    def cells(self, word):
        """`word` takes what a cell holds and whether it is hidden."""
        return [
            [word(count, seen == "?") for count, seen in zip(*pair, strict=True)]
            for pair in zip(self.counts, self.seen, strict=True)
        ]


def swap(rows, old, new):
    return [row.translate(str.maketrans(old, new)) for row in rows]


def parted(rows, mark):
    return [mark.join(row) for row in rows]


def fields(rows, mark, empty=""):
    return [mark.join("" if cell in empty else cell for cell in row) for row in rows]


def framed(rows, corner="+", rule="-", bar="|"):
    edge = corner + rule * len(rows[0]) + corner
    return [edge, *(bar + row + bar for row in rows), edge]


def labelled(rows, mark, corner="", end=""):
    top = [corner, *map(str, range(1, len(rows[0]) + 1))]
    table = [top, *([str(number), *row] for number, row in enumerate(rows, 1))]
    return [mark.join(words) + end for words in table]


def markdown(rows):
    top, *rest = (f"| {line} |" for line in labelled(rows, " | "))
    return [top, "|---" * (len(rows[0]) + 1) + "|", *rest]


def keycap(cell):
    return {"*": "💣", "?": "⬜"}.get(cell, cell + "\ufe0f\u20e3")


def named(cell):
    return ":boom:" if cell == "*" else f":{NAMES[int(cell)]}:"


def discord(game, word, pad=""):
    cells = game.cells(lambda cell, hid: f"||{pad}{word(cell)}{pad}||" if hid else word(cell))
    return parted(cells, pad)


def leetcode(game):
    return game.cells(lambda cell, hid: "EM"[cell == "*"] if hid else cell.replace("0", "B"))


def rawvf(game):
    facts = f"Width: {game.width}", f"Height: {game.height}", f"Mines: {game.mines}"
    return ["Program: Test", *facts, "Board:", *swap(game.rows, ".", "0"), "Events:", "0.0 start"]


EITHER = {
    "rows": lambda rows: rows,
    "spaced": lambda rows: parted(rows, " "),
    "spaced widely": lambda rows: parted(rows, "  "),
    "spaced, with labels": lambda rows: labelled(rows, " "),
    "in a frame": lambda rows: framed(swap(rows, "0.", "  ")),
    "in a drawn box": lambda rows: framed(rows, "┼", "─", "│"),
    "spaced in a frame": lambda rows: framed([f" {row} " for row in parted(rows, " ")]),
    "labelled": lambda rows: labelled(swap(rows, "0.*", "  X"), "|", "_", "|"),
    "a Markdown table": markdown,
    "commas": lambda rows: parted(rows, ","),
    "quoted fields": lambda rows: [f'"{row}"' for row in parted(rows, '","')],
    "commas, with labels": lambda rows: labelled(rows, ","),
    "commas, with unused cells": lambda rows: [
        "," * (len(rows[0]) + 1),
        *(f",{row}," for row in parted(rows, ",")),
    ],
    "semicolons, with empty blanks": lambda rows: fields(rows, ";", empty="0."),
    "tabs": lambda rows: parted(rows, "\t"),
    "an array of strings": lambda rows: [json.dumps(rows)],
    "a JSON object on many lines": lambda rows: json.dumps({"rows": rows}, indent=1).split("\n"),
}
TELLING_ALL = {
    "Discord emoji": lambda game: discord(game, keycap),
    "Discord names, spaced": lambda game: discord(game, named, " "),
    "LeetCode": lambda game: [json.dumps(leetcode(game))],
    "LeetCode's example": lambda game: [
        f"board = {json.dumps(leetcode(game), separators=(',', ':'))}, click = [3,0]"
    ],
    "a Python list": lambda game: ["[", *(f" {row}," for row in leetcode(game)), "]"],
}
POSITIONS = (
    {name: lambda game, shape=shape: shape(game.seen) for name, shape in EITHER.items()}
    | TELLING_ALL
    | {
        "a view's rows": lambda game: game.view.rows(),
        "dots for hidden cells": lambda game: swap(game.seen, "?", "."),
        "empty fields for hidden cells": lambda game: fields(game.seen, ",", empty="?"),
        "minesweepr": lambda game: swap(game.seen, "?0", "x."),
        "emoji": lambda game: ["".join(map(keycap, row)) for row in game.seen],
        ".mine": lambda game: [
            f"{game.width}x{game.height}x{game.mines}",
            *swap(game.seen, "?", "H"),
        ],
    }
)
LAYOUTS = (
    {name: lambda game, shape=shape: shape(game.rows) for name, shape in EITHER.items()}
    | TELLING_ALL
    | {
        "with its counts": lambda game: game.counts,
        "ones and zeros": lambda game: parted(swap(game.rows, "*.", "10"), ","),
        "-1 for a mine": lambda game: [row.replace("*", "-1") for row in parted(game.counts, " ")],
        "UVa": lambda game: [f"{game.height} {game.width}", *game.rows, "0 0"],
        "RAWVF": rawvf,
    }
)
SAVED_AS = {
    "plain": lambda lines: "\n".join(lines) + "\n",
    "CRLF in UTF-16": lambda lines: "\r\n".join(lines).encode("utf-16"),
    "indented": lambda lines: "".join(f"    {line}\n" for line in lines),
    "indented by a tab": lambda lines: "".join(f"\t{line}\n" for line in lines),
    "with a space after each line": lambda lines: "".join(f"{line} \n" for line in lines),
    "between empty lines": lambda lines: "\n".join(["", *lines, "", ""]),
    "in a code block": lambda lines: "\n".join(["```text", *lines, "```"]),
}
