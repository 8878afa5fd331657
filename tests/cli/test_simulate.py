import os
import subprocess
import sys

import pytest

from roguesweeper.cli.voyage_report import print_report
from roguesweeper.simulation.voyages import Orders, Outcome, Summary
from tests.cli.shell import run
from tests.voyages import small_content

SHORT_VOYAGE = """
[patch.voyage]
seas = ["pond"]

[seas.pond]
name = "The [/b] Pond"
steps = [["port"]]

[bosses.duck]
name = "Duck"
seas = ["pond"]
goal = "crossing"
width = 10
height = 9
"""


@pytest.fixture
def short_voyage(home):
    mod = home / "mods" / "short"
    mod.mkdir(parents=True)
    (mod / "pack.toml").write_text('format = 1\nid = "short"\nname = "Short"\nversion = "1.0.0"\n')
    (mod / "pond.toml").write_text(SHORT_VOYAGE)


def test_json_is_one_line_of_integer_totals_under_the_players_mods(capsys, home, short_voyage):
    files = sorted(home.rglob("*"))
    ran = run(capsys, "simulate --runs 3 --jobs 1 --json")
    (totals,) = ran.objects
    assert (ran.status, ran.err) == (0, "")
    assert {type(total) for total in totals.values()} == {int}
    expected = {"runs": 3, "wins": 3, "mine_hits": 0, "forced_guesses": 0, "islands": 3}
    assert expected.items() <= totals.items()
    assert sorted(home.rglob("*")) == files


def test_one_seed_is_one_result_in_any_process_and_textual_is_never_imported(capsys, short_voyage):
    command = ["simulate", "--runs", "2", "--seed", "s", "--jobs", "1", "--json"]
    script = (
        "import sys; from roguesweeper.cli import main; "
        f"main({command}); sys.exit('textual' in sys.modules)"
    )
    env = os.environ | {"PYTHONHASHSEED": "7"}
    there = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, env=env)
    assert (there.returncode, there.stdout) == (0, run(capsys, command).out)


def test_a_broken_mod_is_reported_on_standard_error_and_left_out(capsys, home, short_voyage):
    (home / "mods" / "short" / "pond.toml").write_text("[seas")
    ran = run(capsys, "simulate --runs 1 --captain deserter --seed s --json")
    assert (ran.status, ran.objects[0]["runs"]) == (0, 1)
    assert "short" in ran.err


def test_the_report_names_the_orders_and_takes_no_name_for_markup(capsys, short_voyage):
    ran = run(capsys, "simulate --runs 1 --seed s --build hunter --rank 1")
    assert "rank 1, Hunter build, seed s" in ran.out
    assert "The [/b] Pond" in ran.out


def test_the_report_gives_the_interval_the_ends_the_coins_and_the_relics(capsys):
    summary = Summary(runs=10, wins=6)
    summary.entered[0], summary.earned[0], summary.spent[0] = 10, 1500, 900
    summary.sinkings.update({(0, "old_claw"): 3, (0, None): 1})
    summary.held["work_song"], summary.held_and_won["work_song"] = 4, 3
    summary.fired["work_song"] = 50
    summary.offered["work_song"], summary.taken["work_song"] = 8, 4
    summary.outcomes += [Outcome("s", True, 0, 0, ("work_song",), ())] * 3
    print_report(Orders(small_content()), "s", summary)
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert {
        "Won 6 of 10 voyages: 60.0% (95% interval 31.3% to 83.2%)",
        "The Shallows, at an island 1 10%",
        "The Shallows, at Old Claw 3 30%",
        "The Shallows 10 0 0 - 150 90",
        "Work Song 8 50% 12.5 75% 50%",
    } <= set(lines)
    assert any(line.startswith("Never offered: Chum Bucket, ") for line in lines)


@pytest.mark.parametrize(
    ("options", "status", "cause"),
    [
        ("--runs 1 --captain ahab", 1, "the captains are expert, plodder, miser"),
        ("--runs 1 --ship raft", 1, "there is no ship 'raft'"),
        ("--runs 1 --rank 60", 1, "there is no rank 60"),
        ("--runs 1 --build cook", 1, "there is no build 'cook'"),
        ("--runs 0", 2, "1 or more"),
        ("", 2, "--runs"),
    ],
)
def test_a_mistake_is_named(capsys, options, status, cause):
    ran = run(capsys, f"simulate {options}")
    assert (ran.status, ran.out) == (status, "")
    assert cause in ran.err
