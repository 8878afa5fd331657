import json

import pytest

from tests.cli.shell import run

SAVED_AS = {
    "plain": str.encode,
    "with a BOM": lambda text: text.encode("utf-8-sig"),
    "as UTF-16": lambda text: text.encode("utf-16"),
    "with CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "without a last newline": lambda text: text.removesuffix("\n").encode(),
}
ONE_TWO_ONE = {
    "safe": [[0, 1]],
    "mines": [[0, 0], [0, 2]],
    "plain": [],
    "p": [[1, 0, 1], [None, None, None], [None, None, None]],
    "exact": True,
}


@pytest.mark.parametrize("saved", SAVED_AS)
def test_files_read_the_same_however_they_were_saved(capsys, tmp_path, saved):
    def ran(command, text):
        (path := tmp_path / "a board").write_bytes(SAVED_AS[saved](text))
        return run(capsys, [*command.split(), str(path)])

    assert ran("annotate", " * \n* *\n   \n** \n") == (0, "2*2\n*3*\n342\n**1\n", "")
    assert ran("solve --json --mines 2", "?F?\n121\n   \n").objects == [ONE_TWO_ONE]
    assert ran("solve --json", "3x3x2\nHF?\n121\n000\n").objects == [ONE_TWO_ONE]
    (line,) = ran("solve --json", '{"rows": ["???", "121", "000"], "mines": 2}\n').objects
    assert line.pop("ms") >= 0
    assert line == ONE_TWO_ONE


@pytest.mark.parametrize(("text", "expected"), [("", ""), ("\n", "\n"), ("*\n\n", "*\n1\n")])
@pytest.mark.parametrize("command", ["annotate", "annotate -"])
def test_annotate_reads_standard_input_and_keeps_empty_rows(capsys, command, text, expected):
    assert run(capsys, command, text) == (0, expected, "")


@pytest.mark.parametrize(
    "text",
    [
        "\n???\n121\n000\n\n  \n",
        "3x3x2 \nHHH \n121 \n    \n",
        "3x3x2\nHHH\n121\n   \n",
        '{"rows": ["???", "121", "000"], "mines": 2.0}',
    ],
)
def test_stray_spaces_and_lines_are_ignored_where_they_cannot_be_cells(capsys, text):
    assert run(capsys, "solve --json --mines 2", text).objects[0]["p"] == ONE_TWO_ONE["p"]


def test_notes_may_follow_the_rows_of_a_mine_file(capsys):
    ran = run(capsys, "solve --json --mines 2", "3x3x2\nHHH\n121\n000\nSaved on Friday\n")
    assert ran.objects == [ONE_TWO_ONE]


def test_solve_draws_the_odds_and_gives_the_next_deduction(capsys):
    lines = run(capsys, "solve --mines 3", "????\n????\n121?").out.splitlines()
    assert lines[0].split() == ["A", "B", "C", "D"]
    assert lines[2].split() == ["2", "*", "ok", "*", "ok"]
    assert lines[1].split() == ["1", "25%", "25%", "25%", "25%"]
    assert "Mines (*): A2 C2" in lines
    assert lines[-1].startswith("Next: ")
    assert "safe" in lines[-1]


@pytest.mark.parametrize(
    ("rows", "ending"),
    [("1?\n??", "with a 33% chance of a mine.\n"), ("1?\n11", "The board is cleared.\n")],
)
def test_solve_says_when_there_is_nothing_to_deduce(capsys, rows, ending):
    assert run(capsys, "solve --mines 1", rows).out.endswith(ending)


def test_a_large_board_gets_a_progress_bar_and_a_next_step(capsys, monkeypatch):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    rows = ["?" * 101] * 99 + ["121" + "?" * 98]
    ran = run(capsys, "solve --mines 900", "\n".join(rows))
    assert "Counting layouts" in ran.err
    assert "1-2-1" in ran.out.splitlines()[-1]


def test_a_bad_line_of_json_costs_only_itself(capsys):
    good = json.dumps({"rows": ["1?"], "mines": 1, "name": "ignored"})
    bad = {
        '{"rows": ["4?"], "mines": 1}': "impossible",
        '{"rows": ["1x"], "mines": 1}': "row 1, column 2",
        '{"rows": ["1?\\n??"], "mines": 1}': "row 1, column 3",
        '{"rows": [], "mines": 0}': "empty",
        '{"rows": "1?", "mines": 1}': "list of strings",
        '{"rows": ["1?"], "mines": true}': "whole number",
        '{"rows": ["1?"]}': "whole number",
        '{"rows": ': "not JSON",
        "[" * 100_000: "nested too deeply",
        "[1]": "must be an object",
    }
    ran = run(capsys, "solve --json", "\n".join([good, *bad, "", good]))
    first, *errors, last = ran.objects
    assert first["mines"] == last["mines"] == [[0, 1]]
    for number, (error, cause) in enumerate(zip(errors, bad.values(), strict=True), 2):
        assert list(error) == ["error"]
        assert error["error"].startswith(f"line {number}: ")
        assert cause in error["error"]
    assert ran.status == 1
    assert "(and 9 more)" in ran.err


@pytest.mark.parametrize(
    ("command", "text", "message"),
    [
        ("solve --mines 1", "", "the board is empty"),
        ("solve --mines 1", "1?\n?9", "row 2, column 2: '9' is not a cell"),
        ("solve --mines 1", "1H", "row 1, column 2: 'H' is not a cell"),
        ("solve --mines 1", "1??\n??", "row 2, column 3: the row ends early"),
        ("solve --mines 1", "1?\n\n??", "row 2, column 1"),
        ("solve --mines 9 --json", "1?\n??", "the position is impossible"),
        ("solve --mines 1", "?" * 201, "to 200x200, and this is 201x1"),
        ("solve", "999999x999999x1\nH", "to 200x200"),
        ("solve", "2x2x1\n1H", "says 2 rows, but the file has 1"),
        ("solve", "2x1x1\n1H\nHH", "says 1 rows, but the file has 2"),
        ("solve", "3x1x1\n1H", "the first line says 3 wide"),
        ("solve --mines 2", "2x1x1\n1H", "says 1 mines, but --mines is 2"),
        ("annotate", b"*\xe9", "not UTF-8"),
        ("annotate no-such-file", "", "no-such-file: No such file"),
    ],
)
def test_bad_input_exits_1_with_its_cause(capsys, command, text, message):
    ran = run(capsys, command, text)
    assert (ran.status, ran.out) == (1, "")
    assert message in ran.err


def test_bare_rows_need_the_mine_total(capsys):
    ran = run(capsys, "solve", "1?")
    assert ran.status == 2
    assert "--mines is needed" in ran.err


def test_a_file_that_tells_its_total_needs_none(capsys):
    assert run(capsys, "solve --json", '[["M","1"],["E","1"]]').objects[0]["p"][0][0] == 0.5


def test_plain_cells_are_those_that_one_clue_at_a_time_proves(capsys):
    (found,) = run(capsys, "solve --json --mines 1", "1?1??").objects
    assert found["plain"] == [[0, 3]]
    assert found["safe"] == [[0, 3], [0, 4]]


def test_a_format_may_be_named(capsys):
    (found,) = run(capsys, "solve --json --mines 0 --format rows", " ?\n ?\n").objects
    assert found["safe"] == [[0, 1], [1, 1]]
    assert run(capsys, "annotate --format indented", "  * \n   *\n").out == "*2\n2*\n"
    assert run(capsys, "annotate --format morse", "*").status == 2


def test_several_boards_in_a_file_each_get_a_result(capsys):
    text = "1 2\n*.\n2 1\n.\n*\n0 0\n"
    assert run(capsys, "annotate", text).out == "*1\n\n1\n*\n"
    assert len(run(capsys, "solve --json", text).objects) == 2


def test_a_space_at_the_end_of_every_row_is_pointed_out(capsys):
    assert "read as a margin" in run(capsys, "solve --mines 3", "???? \n???? \n121? \n").err
    assert not run(capsys, "solve --mines 1", "?1  \n11  \n").err


@pytest.mark.parametrize(
    ("text", "total", "safe", "mines"),
    [
        ("     \n1 1  \n? 1  \n? 1  \n", 1, [[3, 0]], [[2, 0]]),
        ("? 1   1 ? ?\n", 2, [[0, 5]], [[0, 0], [0, 4]]),
    ],
)
def test_a_blank_in_a_spaced_position_keeps_its_place(capsys, text, total, safe, mines):
    (found,) = run(capsys, f"solve --json --mines {total}", text).objects
    assert (found["safe"], found["mines"]) == (safe, mines)


def test_a_blank_in_a_spaced_layout_keeps_its_place(capsys):
    assert run(capsys, "annotate", "* 1   1 *\n") == (0, "*1.1*\n", "")


def test_mines_and_spaces_that_could_be_spaced_are_pointed_out(capsys):
    ran = run(capsys, "annotate", "*   *\n  *  \n")
    assert (ran.out, "--format spaced" in ran.err) == ("*212*\n12*21\n", True)
    assert run(capsys, "annotate --format spaced", "*   *\n  *  \n").out == "*3*\n2*2\n"
    assert not run(capsys, "annotate", "***\n* *\n").err


def test_a_replay_with_no_signature_is_named_by_its_suffix(capsys, tmp_path):
    (path := tmp_path / "old.MVF").write_bytes(b"\0\0\x08\x08")
    assert "an MVF replay" in run(capsys, ["annotate", str(path)]).err


def test_a_closed_stream_does_no_harm(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdout", None)
    assert run(capsys, "annotate", "* ").status == 0
