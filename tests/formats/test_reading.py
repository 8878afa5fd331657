import io

import pytest

from roguesweeper import BadInput
from roguesweeper.engine.random import Rng
from roguesweeper.formats import catalogue
from roguesweeper.formats.meaning import NoTotal
from roguesweeper.formats.sheet import Want
from tests.formats.shapes import LAYOUTS, POSITIONS, SAVED_AS, TELLING_ALL, Game, layout, position

GAMES = [Game(seed) for seed in range(12)]


@pytest.mark.parametrize("shape", POSITIONS)
def test_a_position_is_the_same_in_every_shape(shape):
    for game in GAMES:
        for saved in SAVED_AS.values():
            data = saved(POSITIONS[shape](game))
            assert position(data, game.mines).view.rows() == game.view.rows(), data


@pytest.mark.parametrize("shape", LAYOUTS)
def test_a_layout_is_the_same_in_every_shape(shape):
    for game in GAMES:
        for saved in SAVED_AS.values():
            data = saved(LAYOUTS[shape](game))
            assert layout(data) == game.rows, data


@pytest.mark.parametrize("shape", [*TELLING_ALL, ".mine"])
def test_a_file_that_tells_its_total_needs_none(shape):
    game = GAMES[0]
    assert position("\n".join(POSITIONS[shape](game))).view.mines == game.mines


def test_other_positions_need_their_total():
    with pytest.raises(NoTotal):
        position("1F\n??")


@pytest.mark.parametrize(
    ("text", "name", "rows", "note"),
    [
        ("  1?\n  1?", "rows", ["..1?", "..1?"], ""),
        ("  1?\n  1?", "indented", ["1?", "1?"], ""),
        ("  ?1\n  ?1", None, ["?1", "?1"], "--format rows"),
        ("  ?1\n  ?1", "rows", ["..?1", "..?1"], ""),
        ("  ???\n  ?11\n  ?1 ", None, ["???", "?11", "?1."], "a margin"),
        ("???\n?11\n?1", None, ["???", "?11", "?1."], ""),
        ("? ? ?\n? 1 1\n? 1  ", None, ["???", "?11", "?1."], ""),
        ("? ? ?\n1 1 1\n     \n1 1 1", None, ["???", "111", "...", "111"], ""),
        ("? ?\n1 1\n   \n", None, ["??", "11", ".."], ""),
        ("   AB\n  +--+\n1 |1?|\n2 |??|\n  +--+", None, ["1?", "??"], ""),
        ("_|1|\n1|1|\n2|?|", None, ["1", "?"], ""),
        ("Your turn:\n:one:||:bomb:||\nGood luck", None, ["1?"], ""),
        (",1,?\n,1,?", None, [".1?", ".1?"], "read as open cells"),
        ("0.0,1.0,?", None, [".1?"], ""),
        ("|1|?|\n|-|-|\n|1|?|", None, ["1?", "1?"], ""),
        ("\n?\n1\n", None, ["?", "1"], ""),
        ("  ```\n  1?\n  1?\n  ```", None, ["1?", "1?"], ""),
        ("  A B C\n1   1 ?\n2   1 ?", None, [".1?", ".1?"], ""),
        ("* *\n   ", None, ["???", "???"], "no cell is open"),
        ("? x\n1 1", None, ["??", "11"], ""),
        ("?*\n11", None, ["??", "11"], "--format view"),
        ("?*\n11", "view", ["?*", "11"], ""),
        ("~?_\n~1*", None, ["~?_", "~1*"], ""),
        ("F1.\n11.", None, ["?1.", "11."], ""),
        ("1.\n..", None, ["1?", "??"], "read as hidden"),
        ("*.\n..", None, ["??", "??"], "no cell is open"),
    ],
)
def test_where_there_is_a_choice_the_reading_is_named(text, name, rows, note):
    view, notes = position(text, 1, name)
    assert view.rows() == rows
    assert note in " ".join(notes)
    assert bool(notes) == bool(note)


@pytest.mark.parametrize("rows", [[" * ", " * "], ["* *", "* *"], ["*. ", " .."], ["   "]])
def test_spaces_are_cells_in_the_annotation_exercise(rows):
    assert layout("\n".join(rows)) == rows


@pytest.mark.parametrize(
    "data",
    [
        b"Board:\n*0\n0.00 start\n",
        b"Width: 2\nHeight: 1\nBoard:\n*0\n\n-0.01 lc 1 1 (8 8)\n",
        b"Player: \xe9\nBoard:\n*0\n",
        "Player: 王\r\nBoard:\r\n*0\r\n".encode("gbk"),
    ],
)
@pytest.mark.parametrize("name", [None, "rawvf"])
def test_only_the_board_of_a_rawvf_replay_matters(data, name):
    assert layout(data, name) == ["*."]


@pytest.mark.parametrize("text", ["02 01 00 01 00 00\n", "020100010000", "02 01 00 01\r\n00 00"])
@pytest.mark.parametrize("name", [None, "mbf"])
def test_mbf_may_be_hex_text(text, name):
    assert layout(text, name) == layout(text.encode("utf-16"), name) == ["*."]


@pytest.mark.parametrize("rows", [["01", "01", "00", "00"], ["01010000"]])
def test_rows_of_ones_and_zeros_are_not_taken_for_hex(rows):
    assert layout("\n".join(rows)) == [row.replace("0", ".").replace("1", "*") for row in rows]


def test_a_tab_is_a_margin_even_there():
    assert layout("\t* *\n\t   ") == ["* *", "   "]


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        ("  ?? \n  ?1?", "a margin", "open cells"),
        ("  1?\n  1?", "--format indented", "--format rows"),
        ("  1 ?\n  1 ?", "a margin", "open cells"),
        ("\n1\n?\n?\n", "a row of blanks .then write 0", "a stray line"),
        ("\n1\t1\n?\t?", "a row of blanks", "a stray line"),
        ("? ?   1", "gaps", "open cells"),
        ("0 1   1 ?", "gaps", "open cells"),
        ("+-----+\n| 1?1 |\n+-----+", "padding", "open cells"),
        ("| | |\n|---|---|\n|1|1|\n|?|?|", "a table's heading", "open cells"),
        ("|-|-|-|\n|1|1|-|\n|?|1|-|", "a rule", "a row of blanks"),
        ("-|-|-\n1|1|1\n?|?|?", "a rule", "a row of blanks"),
        ("+---+\n|---|\n|111|\n|???|\n+---+", "a rule", "a row of blanks"),
        (",,,\n,,1,?\n,,1,?", "unused", "open cells"),
        ("⬜1️⃣ 1️⃣⬜", "gaps", "open cells"),
        ("⬜1️⃣❓", "⬜ hidden", "❓ hidden"),
        ("?,,1\n0,0,?", "a blank", "a hidden cell"),
        (",1,2\n1,?,?\n2,?,?", "labels", "cells"),
        ("⬜⬛\n1️⃣1️⃣", "⬛ hidden", "⬜ hidden"),
    ],
)
def test_what_can_be_read_in_two_ways_names_both(text, first, second):
    with pytest.raises(BadInput, match=f"two ways: as .*{first}.*, or as .*{second}"):
        position(text, 1)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("1?\n??", "row 1, column 2: .* a position"),
        ("*2\n11", "row 1, column 2: the number is not that of the mines beside it, 1"),
        ("*.\n.x", "row 2, column 2: 'x' is not a cell"),
        ("*,.\n.,x", "row 2, column 2: 'x' is not a cell of a board whose mines are"),
        ("*,.\n.,mine", "row 2, column 2: 'mine' is not a cell"),
        (". . *\n. .", "row 2, column 3: the row ends early"),
        ("+--+\n|* |\n * |\n|  |", "row 2"),
        ("3 2\n*.\n..\n0 0", "'3 2' says 3 rows, but the board has 2"),
        ("Mines: 2\nBoard:\n*0", "says 2 mines, but the board has 1"),
        ('[["M","E"],', "not JSON"),
        ("[1]", "each row"),
        ("1   1", "two ways"),
        ("1  \n2 *\n3   *", "two ways"),
        ("🟧🟧\n💣1️⃣", "row 1, column 1: '🟧' is not a cell"),
        ("9x9n10#12345", "no mines yet"),
        ("4x4:0,0,m123", "4 hex digits, and this has 3"),
        ("2x2:0,0,u8", "starts on a mine"),
        (b"\x03\x03\x00\x02\x01\x01", "2 mines has 8 bytes, and this has 6"),
        (b"\x03\x03\x00\x01\x03\x01", "outside 3x3"),
        (b"\x03\x03\x00\x02\x01\x01\x01\x01", "two mines at"),
        ("03 03 00 02 01 01", "2 mines has 8 bytes, and this has 6"),
        (b"*rmv\0\1", "an RMV replay.*RAWVF"),
        (b"4\0\0\0\0\3", "an AVF replay.*RAWVF"),
        (b"\4\0\0", "an EVF replay.*RAWVF"),
        (b"\x11M0\0\0", "an MVF replay.*RAWVF"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
    ],
)
def test_a_bad_layout_names_its_fault(data, message):
    with pytest.raises(BadInput, match=message):
        layout(data)


@pytest.mark.parametrize(
    "text",
    [
        "??\n" * 201,
        "??\n" * 100_001,
        "?" * 9000,
        "?," * 300,
        "? " * 300,
        "|?" * 300,
        "⬜" * 500,
        "[" + "[]," * 300,
        "201x2:0,0,u0",
        "201 1\n*",
        "Width: 201\nBoard:\n0",
        b"\xff\x01\x00\x00",
        '{"rows": ["' + "?" * 201 + '"]}',
        " " * (8 * 2**20 + 1),
    ],
    ids=lambda text: repr(text[:12]),
)
def test_every_reader_refuses_a_board_past_the_limit(text):
    with pytest.raises(BadInput, match="to 200x200"):
        position(text, 1)


def test_a_board_at_the_limit_may_have_a_margin_or_labels():
    game = Game(0)
    game.seen = ["?" * 200] * 200
    for shape in ("rows", "labelled", "commas, with unused cells"):
        assert position(SAVED_AS["indented"](POSITIONS[shape](game)), 1).view.rows() == game.seen


def test_a_line_of_json_past_the_limit_costs_only_itself():
    data = b'{"rows": [' + b"[]," * 2_000_000 + b'\n{"rows": ["?"]}'
    first, second = catalogue.read_boards(io.BytesIO(data), Want.POSITION)
    with pytest.raises(BadInput, match="over the limit"):
        first.sheet()
    assert (second.line, second.sheet().rows) == (2, ["?"])


@pytest.mark.parametrize("name", [None, *catalogue.NAMES])
def test_damaged_input_is_read_or_refused_and_never_crashes(name):
    rng, shapes = Rng.of("damage", name or ""), [*POSITIONS.values(), *LAYOUTS.values()]
    messages = set()
    for shape in shapes * (1 if name else 10):
        text = "\n".join(shape(GAMES[rng.between(0, 3)]))
        cut = rng.between(0, 30)
        slip = rng.sample(["", " ", "\n", "|", ",", "\t", "0", "*", "?", "."], 1)[0]
        text = text[:cut] + slip + text[cut + rng.between(0, 2) : rng.between(0, 60) ** 2]
        for data in (text, text[: rng.between(0, 3)]):
            for read in (lambda data: layout(data, name), lambda data: position(data, 5, name)):
                try:
                    read(data)
                except BadInput as error:
                    messages.add(str(error))
    assert messages
    assert not any("\n" in message for message in messages)
