import os
import subprocess
import sys

import pytest

from roguesweeper.cli.voyage_report import print_report
from roguesweeper.packs.library import base_content
from roguesweeper.simulation.voyages import Orders, Outcome, Summary
from roguesweeper.storage.mods import disabled_mods, set_enabled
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
GALE = """
[relics.gale]
name = "Gale"
price = 50
reactions = [{ on = "tally", do = [{ effect = "multiply_wind", by = 10.0 }] }]
"""


@pytest.fixture
def short_voyage(home):
    mod = home / "mods" / "short"
    mod.mkdir(parents=True)
    (mod / "pack.toml").write_text('format = 2\nid = "short"\nname = "Short"\nversion = "1.0.0"\n')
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
    there = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, encoding="utf-8", env=env
    )
    assert (there.returncode, there.stdout) == (0, run(capsys, command).out)


def test_a_broken_mod_is_reported_on_standard_error_and_left_out(capsys, home, short_voyage):
    (home / "mods" / "short" / "pond.toml").write_text("[seas")
    ran = run(capsys, "simulate --runs 1 --captain deserter --seed s --json")
    assert (ran.status, ran.objects[0]["runs"]) == (0, 1)
    assert "short" in ran.err


def test_the_report_names_the_orders_and_takes_no_name_for_markup(capsys, short_voyage):
    ran = run(capsys, "simulate --runs 1 --seed s --build foe --rank 1")
    assert "rank 1, Foe build, seed s" in ran.out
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
        ("--runs 1 --build demolisher", 1, "the build 'demolisher' is now called Crater"),
        ("--runs 1 --relic work_sung", 1, "no relic 'work_sung'; did you mean work_song?"),
        ("--runs 1 --relic work_song --relic work_song", 1, "named twice"),
        ("--runs 1 --compare-relic anvil_of_doom", 1, "there is no relic 'anvil_of_doom'"),
        ("--runs 1 --compare-mod ghost", 1, "there is no mod 'ghost'"),
        ("--runs 1 --each --compare-mod ghost", 2, "not allowed with"),
        ("--runs 1 --island coopers_bey", 1, "did you mean coopers_bay?"),
        ("--runs 1 --island coopers_bay --short", 1, "neither a challenge nor a short voyage"),
        ("--runs 0", 2, "1 or more"),
        ("", 2, "--runs"),
    ],
)
def test_a_mistake_is_named(capsys, options, status, cause):
    ran = run(capsys, f"simulate {options}")
    assert (ran.status, ran.out) == (status, "")
    assert cause in ran.err


def test_each_voyage_has_a_line_that_adds_up_to_the_totals(capsys, short_voyage):
    command = "simulate --runs 2 --seed s --jobs 1 --relic work_song --json"
    voyages, (totals,) = run(capsys, f"{command} --each").objects, run(capsys, command).objects
    assert [voyage["seed"] for voyage in voyages] == ["s-1", "s-2"]
    for voyage in voyages:
        assert list(voyage) == [
            "seed", "won", "score", "coins_left", "forced_guesses", "relics", "stops",
        ]  # fmt: skip
        (stop,) = voyage["stops"]
        assert list(stop) == [
            "sea", "boss", "score", "quota", "digs", "insights", "lucky", "hull_lost", "moves",
            "island", "in_storm", "opened", "safe_cells", "fires", "fired", "foes", "sunk",
            "arrived", "sunk_near", "elite",
        ]  # fmt: skip
        assert (stop["sea"], stop["boss"], stop["score"]) == (1, True, voyage["score"])
        assert "work_song" in voyage["relics"]
    assert sum(voyage["stops"][0]["digs"] for voyage in voyages) == totals["digs"]
    assert run(capsys, "simulate --runs 1 --seed s --each").out.startswith("s-1: won, score ")


def test_more_relics_than_the_rack_holds_are_refused(capsys):
    plain = [name for name, relic in base_content().relics.items() if not relic.modifiers]
    ran = run(capsys, ["simulate", "--runs", "1", *(f"--relic={name}" for name in plain[:9])])
    assert (ran.status, ran.out) == (1, "")
    assert "9 relics with any of the ship's own, and the rack holds 5" in ran.err


def test_a_relic_is_compared_on_the_same_seeds(capsys, home, short_voyage):
    (home / "mods" / "short" / "gale.toml").write_text(GALE)
    command = "simulate --runs 6 --seed s --jobs 1 --captain miser --compare-relic gale"
    (told,) = run(capsys, f"{command} --json").objects
    assert told["score"] == {"better": 6, "worse": 0, "p": 1 / 32, "more_than_noise": True}
    assert told["wins"] == {"better": 0, "worse": 0, "p": 1, "more_than_noise": False}
    assert told["with"]["median_score"] > told["without"]["median_score"]
    words = run(capsys, command).out
    assert "Score: better on 6 seeds and worse on 0; more than noise (p = 0.031)." in words
    assert "Wins: better on 0 seeds and worse on 0; this could be noise" in words


def test_a_mod_is_compared_even_while_it_is_switched_off(capsys, home, short_voyage):
    mod = home / "mods" / "windy"
    mod.mkdir()
    (mod / "pack.toml").write_text('format = 2\nid = "windy"\nname = "Windy"\nversion = "1"\n')
    (mod / "wind.toml").write_text("[patch.voyage.stats]\nstart_wind = 50\n")
    set_enabled("windy", enabled=False)
    ran = run(capsys, "simulate --runs 2 --seed s --jobs 1 --compare-mod windy --json")
    assert ran.objects[0]["score"] == {"better": 2, "worse": 0, "p": 0.5, "more_than_noise": False}
    assert disabled_mods() == {"windy"}


def test_one_island_is_played_without_gear_and_is_the_same_for_every_captain(capsys):
    command = "simulate --runs 1 --seed s --island coopers_bay --each --json --captain"
    (expert,), (drifter,) = (run(capsys, f"{command} {it}").objects for it in ("expert", "drifter"))
    (stop,), (other,) = expert["stops"], drifter["stops"]
    assert (expert["won"], expert["relics"], stop["island"]) == (True, [], "coopers_bay")
    assert stop["moves"] == stop["digs"] + stop["fires"]
    assert stop["safe_cells"] == other["safe_cells"] > stop["opened"] > stop["digs"]
    assert stop["foes"] >= stop["sunk"] + stop["arrived"] >= stop["sunk"] > 0
    assert stop["fired"] >= stop["fires"] > 0
