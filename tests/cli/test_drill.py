"""`roguesweeper drill`, as a script would use it."""

from dataclasses import replace

import pytest

from roguesweeper.campaign.sightings import Sightings
from roguesweeper.solver.grading.grades import InsightPattern
from roguesweeper.storage.profiles import update_profile
from tests.cli.shell import run


@pytest.mark.parametrize("pattern", ["1-1", "1-2", "1-2-1", "1-2-2-1", "mine-count"])
def test_solve_agrees_with_every_drill(capsys, pattern):
    dealt = run(capsys, f"drill --pattern {pattern} --count 4 --seed s --json")
    answers = run(capsys, "solve --json", dealt.out).objects
    assert len(answers) == 4
    for drill, answer in zip(dealt.objects, answers, strict=True):
        assert (drill["pattern"], drill["safe"], []) == (pattern, answer["safe"], answer["plain"])


def test_the_printed_seed_gives_the_same_drills_again(capsys):
    first, other = (run(capsys, "drill --count 4 --json") for _ in range(2))
    assert first.objects[0]["seed"] != other.objects[0]["seed"]
    assert run(capsys, f"drill --count 4 --json --seed {first.objects[0]['seed']}") == first


def test_the_weakest_pattern_that_solve_knows_comes_first(capsys):
    law, run_of_four = InsightPattern("law"), InsightPattern("1-2-2-1")
    missed = Sightings("0123456789abcdef", 1, {law: 9, run_of_four: 5}, {run_of_four: 1})
    update_profile(lambda profile: replace(profile, sightings=(missed,)))
    assert [it["pattern"] for it in run(capsys, "drill --json").objects] == ["1-2-2-1"]


def test_a_twist_comes_with_its_terms(capsys):
    (drill,) = run(capsys, "drill --pattern lighthouse --seed s --json").objects
    assert drill["pattern"] == "lighthouse" == drill["rule"]
    assert drill["marked"] == sorted(
        map(list, {tuple(cell) for line in drill["totals"] for cell in line["cells"]})
    )
    (drill,) = run(capsys, "drill --pattern Keg --seed s --json").objects
    assert drill["kinds"]["K"]["weight"] == 2
    assert sum(kind["count"] for kind in drill["kinds"].values()) == drill["mines"]


def test_the_list_names_what_pattern_takes(capsys):
    assert run(capsys, "drill --list").out.split()[:3] == ["1-1", "patterns", "1-1"]
    riptide = {"pattern": "riptide", "name": "Riptide", "table": "rules"}
    assert riptide in run(capsys, "drill --list --json").objects


@pytest.mark.parametrize(
    ("command", "status", "words"),
    [
        ("drill --pattern 121 --json", 1, 'Did you mean "1-2-1"?'),
        ("drill --pattern mine_count", 1, 'Did you mean "mine-count"?'),
        ("drill --count 0 --json", 2, "not a whole number of 1 or more"),
        ("drill", 1, "needs a terminal"),
    ],
)
def test_bad_input_is_named(capsys, command, status, words):
    ran = run(capsys, command)
    assert (ran.status, ran.out) == (status, "")
    assert words in ran.err
