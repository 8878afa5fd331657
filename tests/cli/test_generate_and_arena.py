import json
import re
import subprocess
import sys

import pytest

from roguesweeper import MineKind, generate
from roguesweeper.engine.board import Board
from roguesweeper.engine.notation import read_layout
from roguesweeper.formats.writers import WRITERS
from roguesweeper.generator.proof import Proof
from tests.cli.shell import run

OWN_BOTS = """
import os, random, sys
from roguesweeper import bots

print("noise on import")
private = random.Random(0)

def moody(view):
    print("noise")
    os.write(1, b"raw noise")
    return private.choice(view.hidden_cells()) if private.random() < 0.1 else bots.basic(view)

def raising(view):
    raise KeyError("oops")

def crashing(view):
    os._exit(0)
"""
ARENA = "arena --size 6x6 --mines 4 --seed s"


@pytest.fixture
def own_bots(tmp_path, monkeypatch):
    (tmp_path / "own_bots.py").write_text(OWN_BOTS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())


@pytest.mark.parametrize("name", WRITERS)
def test_what_generate_writes_annotate_reads(capsysbinary, name):
    command = f"generate --size 11x6 --mines 9 --seed s --count {2 if WRITERS[name].between else 1}"
    expected = run(capsysbinary, "annotate", run(capsysbinary, f"{command} --json").out).out
    written = run(capsysbinary, f"{command} --format {name}").out
    if name == "rows":
        assert written == run(capsysbinary, command).out
    else:
        assert run(capsysbinary, "annotate", written) == (0, expected, b"")
        assert expected.count(b"*") in (9, 18)


@pytest.mark.parametrize("options", ["mbf --count 2", "tatham --kind keg=1", "uva --json"])
def test_generate_refuses_what_a_format_cannot_hold(capsys, options):
    assert run(capsys, f"generate --size 9x9 --mines 5 --format {options}")[:2] == (2, "")


@pytest.mark.parametrize("options", ["--format mbf", "--format discord", "--count 2"])
def test_output_goes_to_a_new_file_and_never_over_an_old_one(capsysbinary, tmp_path, options):
    command, path = f"generate --size 9x9 --mines 9 --seed a {options}".split(), tmp_path / "a b"
    printed = run(capsysbinary, command).out
    assert run(capsysbinary, [*command, "--output", str(path)])[:2] == (0, b"")
    assert path.read_bytes().splitlines() == printed.splitlines()

    path.write_bytes(b"mine")
    ran = run(capsysbinary, [*command, "--output", str(path)])
    assert (ran.status, b"exists already" in ran.err, path.read_bytes()) == (1, True, b"mine")


def test_a_board_that_cannot_be_made_leaves_no_file(capsys, tmp_path):
    path = tmp_path / "board"
    command = ["generate", "--size=3x3", "--mines=9", f"--output={path}"]
    assert (run(capsys, command).status, path.exists()) == (1, False)


def test_a_board_too_long_for_a_discord_message_says_how_to_send_it(capsys):
    assert "Discord" not in run(capsys, "generate --size 9x9 --mines 10 --format discord").err
    ran = run(capsys, "generate --size 20x20 --mines 80 --seed a --format discord")
    assert f"takes {len(ran.out.strip())} characters" in ran.err
    rows, lines = int(re.search(r"at most (\d+) rows", ran.err)[1]), ran.out.splitlines()
    assert 1500 < max(len("\n".join(lines[at : at + rows])) for at in range(20)) <= 2000


@pytest.mark.parametrize(("size", "status"), [("4x2", 2), ("5x1", 2), ("9x1", 0), ("3x3", 0)])
def test_a_tatham_id_needs_the_nine_cells_that_mines_asks_for(capsys, size, status):
    assert run(capsys, f"generate --size {size} --mines 0 --format tatham").status == status


def test_generate_prints_the_boards_of_its_seed(capsys):
    command = "generate --size 8x5 --mines 6 --seed s --count 2"
    expected = [generate(8, 5, 6, seed="s", number=number).rows for number in range(2)]
    boards = run(capsys, f"{command} --json").objects
    assert [board["rows"] for board in boards] == expected
    assert boards[0]["start"] == [2, 4]
    assert boards[0]["ms"] >= 0
    assert list(boards[0]["kinds"]) == ["*"]
    assert run(capsys, command).out == "\n\n".join(map("\n".join, expected)) + "\n"


def test_special_mines_come_on_top_and_the_json_is_enough_to_prove_the_board(capsys):
    kinds = "--kind keg=2 --kind siren=2 --kind urchin=3 --kind keg=1"
    (board,) = run(
        capsys, f"generate --size 12x9 --mines 8 {kinds} --start 0,11 --seed s --json"
    ).objects
    found = [
        MineKind(kind["id"], symbol, kind["weight"], tuple(map(tuple, kind["area"])))
        for symbol, kind in board["kinds"].items()
    ]
    layout = read_layout("\n".join(board["rows"]), found)
    counts = {stock.kind.id: stock.count for stock in layout.setup.stocks}
    assert counts == {"mine": 8, "keg": 3, "siren": 2, "urchin": 3}
    assert layout.blanks & layout.grid.bit((0, 11))
    assert Proof(Board.landed(layout, (0, 11)), 3).finish()


@pytest.mark.parametrize(
    ("command", "status", "message"),
    [
        ("generate --size 9x9 --mines 73", 1, "from 0 to 72 mines"),
        ("generate --size 9x9 --mines 70 --kind keg=3", 1, "from 0 to 72 mines"),
        ("generate --size 9x9 --mines 1 --start 9,0", 1, "not on a 9x9 board"),
        ("generate --size 9x9 --mines 1 --kind kegg=1", 1, "no kind of mine called 'kegg'"),
        ("generate --size 99x99 --mines 1 --kind keg=1", 1, "at most 2500 cells"),
        ("generate --size 99999x99999 --mines 1", 1, "to 200x200"),
        ("generate --size 9x9 --mines 1 --kind keg", 2, "ID=N"),
        ("generate --size 9x9 --mines 1 --start 4", 2, "ROW,COLUMN"),
        (f"{ARENA} --games 0", 2, "1 or more"),
        (f"{ARENA} --games 1 --bot missing:bot", 1, "No module named 'missing'"),
    ],
)
def test_what_cannot_be_done_is_refused_with_its_cause(capsys, command, status, message):
    ran = run(capsys, command)
    assert (ran.status, ran.out) == (status, "")
    assert message in ran.err


def test_arena_prints_a_table_with_intervals(capsys):
    command = f"{ARENA} --games 10 --bot basic --bot best"
    scores, table = run(capsys, f"{command} --json").objects, run(capsys, command).out
    assert [score["bot"] for score in scores] == ["basic", "best"]
    for score, line in zip(scores, table.splitlines()[-2:], strict=True):
        low, high = (f"{bound:.1%}" for bound in score["interval"])
        rate = f"{score['wins'] / 10:.1%}"
        assert line.split()[:7] == [score["bot"], "10", str(score["wins"]), rate, low, "to", high]


@pytest.mark.usefixtures("own_bots")
def test_a_noisy_bot_with_a_memory_scores_the_same_on_any_number_of_jobs(capfd):
    command = f"{ARENA} --games 100 --bot own_bots:moody --json --jobs"
    (alone,), (shared,) = (run(capfd, f"{command} {jobs}").objects for jobs in (1, 2))
    assert 0 < alone["wins"] == shared["wins"] < 100


@pytest.mark.usefixtures("own_bots")
def test_a_bot_that_raises_loses_and_one_that_crashes_is_reported(capfd):
    ran = run(capfd, f"{ARENA} --games 2 --bot own_bots:raising --json")
    assert (ran.status, ran.objects[0]["wins"]) == (0, 0)
    assert "forfeited 2 of 2 games; game 1: it raised KeyError: 'oops'" in ran.err

    ran = run(capfd, f"{ARENA} --games 2 --bot own_bots:crashing --json")
    assert (ran.status, ran.out) == (1, "")
    assert "own_bots:crashing crashed" in ran.err


def test_the_board_commands_load_neither_the_screens_nor_the_packs():
    modules = ", ".join(
        f"roguesweeper.cli.{name}" for name in ("annotate", "solve", "generate", "arena")
    )
    script = (
        f"import sys, {modules}; sys.exit('textual' in sys.modules or 'pydantic' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_generate_under_a_rule_gives_the_rule_and_the_cells_that_it_marks(capsys):
    command = "generate --size 8x7 --mines 12 --seed s --json --rule"
    law, chequer, reading = (
        json.loads(run(capsys, f"{command} {rule}").out)
        for rule in ("loners", "chequer", "lookout")
    )
    assert (law["rule"], law["marked"], law["needs_rule"]) == ("loners", [], True)
    assert not any("**" in row for row in law["rows"])
    assert chequer["marked"] == [[r, c] for r in range(7) for c in range(8) if (r + c) % 2]
    mined = [reading["rows"][row][column] == "*" for row, column in reading["marked"]]
    assert mined == [shown is None for shown in reading["shows"]]
    assert any(mined)


def test_generate_says_what_is_wrong_with_a_rule(capsys):
    command = "generate --size 6x6 --seed s --rule"
    assert "no rule called 'ripe'; choose" in run(capsys, f"{command} ripe --mines 6").err
    assert "must be even" in run(capsys, f"{command} pairs --mines 7").err
    assert "this one does not" in run(capsys, f"{command} riptide --mines 1").err
