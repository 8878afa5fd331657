"""`mods check` tells a modder what `par` and `score` to write."""

import re
from functools import cache

import pytest

from roguesweeper.campaign import calibration
from roguesweeper.campaign.dealing.dealer import deal_ground
from roguesweeper.engine.random import Rng
from tests.cli.shell import run
from tests.modding import install, shortened

pytestmark = pytest.mark.usefixtures("small_game")

BOARD = 'goal = "crossing"\nwidth = 9\nheight = 7\nshape = "rectangle"\n'
ROCK = f'[islands.rock]\nname = "Rock"\nseas = ["shallows"]\n{BOARD}'


@cache
def dealt_once(plan, stream):
    return deal_ground(plan, Rng(stream))


@pytest.fixture
def notes(capsys, monkeypatch):
    monkeypatch.setattr(calibration, "deal_ground", lambda plan, rng: dealt_once(plan, rng.state))

    def of(text, terms=""):
        install("m", text + "\n" + terms)
        status, out, _ = run(capsys, ["mods", "check", "m"])
        assert status == 0
        return shortened(out).splitlines()

    return of


def advised(note):
    return {name: int(figure) for name, figure in re.findall(r"(par|score) = (\d+)", note)}


def written(**figures):
    return "".join(f"{name} = {figure}\n" for name, figure in figures.items())


def test_the_advice_ends_the_note_and_a_figure_far_from_it_brings_it_back(notes):
    (note,) = notes(ROCK)
    assert note.startswith("m/main.toml:1: islands.rock: Note: It has no score")
    figures = advised(note)
    assert 4 <= figures["par"] <= 20
    assert notes(ROCK + written(**figures)) == []

    (note,) = notes(ROCK + written(par=figures["par"], score=figures["score"] * 9))
    assert ("far from what its boards give" in note, advised(note)) == (
        True,
        {"score": figures["score"]},
    )
    (note,) = notes(ROCK + written(par=90, score=figures["score"]))
    assert ("has a par of 90" in note, advised(note)) == (True, figures)


def test_a_sweep_needs_no_par_and_a_feat_keeps_its_own(notes):
    feat = 'par = 70\nuntil = [{ check = "number", of = "digs", at_least = 3 }]'
    for island in (ROCK.replace("crossing", "sweep"), ROCK.replace("crossing", "feat") + feat):
        assert [list(advised(note)) for note in notes(island)] == [["score"]]


def test_each_stage_of_a_boss_has_a_note_at_its_own_line(notes):
    boss = ROCK.replace("islands", "bosses") + f'[[bosses.rock.stages]]\nname = "More"\n{BOARD}'
    assert [note.partition(": Note")[0] for note in notes(boss)] == [
        "m/main.toml:1: bosses.rock",
        "m/main.toml:8: bosses.rock, stages[1]",
    ]


def test_nothing_is_said_where_there_is_no_quota_or_the_boards_are_not_touched(notes):
    assert notes(ROCK, terms="[patch.seas.shallows]\nquota = 0") == []
    assert notes("[patch.islands.sandbar]\ncoins = 3") == []
    assert len(notes("[patch.islands.wreckers_bay]\nwidth = 8")) == 1


def test_a_sea_without_a_quota_is_told_those_of_the_others(notes):
    terms = '[patch.voyage]\nseas = { append = ["ice"] }'
    ground = ROCK.replace("shallows", "ice")
    sea = f'{ground}{ground.replace("islands", "bosses")}[seas.ice]\nname = "Ice"\n'
    sea += 'steps = [["island"]]\n'
    (note,) = notes(sea, terms)
    assert "Give it a quota, which is 50 in shallows" in note
    assert notes(sea + "quota = 0", terms) == []
