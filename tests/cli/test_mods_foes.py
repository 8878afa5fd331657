"""What `mods check`, `mods list` and `mods try` know of foes and of drawn islands."""

import json
import re

import pytest

from roguesweeper import mod_checks
from roguesweeper.ui.mods.trial_setup import set_up
from tests.cli.shell import run
from tests.modding import MINE, content_with, install, problems_of, use_small_game

SKIFF = '[foes.skiff]\nname = "Skiff"\nsymbol = "s"\n'
COVE = """
[islands.cove]
name = "Cove"
seas = ["shallows"]
goal = "salvage"
tier = 2
map = ["@......~~~", "....*..~..", "..........", ".......*.+", "..*......."]
foes = ["skiff"]
"""


@pytest.fixture(autouse=True)
def small_game(tmp_path, monkeypatch):
    use_small_game(tmp_path, monkeypatch)
    monkeypatch.setattr(mod_checks, "TRIES", 1)


def checked(capsys, text):
    install("m", text)
    return run(capsys, "mods check m")


def test_a_foe_that_can_be_stopped_passes_and_is_counted(capsys):
    assert checked(capsys, SKIFF + COVE + 'paths = ["A2 J2"]').status == 0
    assert json.loads(run(capsys, "mods list --json").out.splitlines()[-1])["counts"]["foes"] == 1


def test_a_foe_that_outruns_every_shot_names_the_island_and_the_cause(capsys):
    ran = checked(capsys, SKIFF + COVE + 'paths = ["A1 B1"]')
    assert ran.status == 1
    assert "foes.skiff: There is no way to stop every foe on islands.cove: a boat" in ran.out
    assert "islands.cove: There is no way" in ran.out
    assert "to sink the Skiff in time, so it is left out. Lead its path" in ran.out


def test_a_twist_that_lets_a_foe_through_is_found_by_landing(capsys):
    twist = 'paths = ["A2 J2"]\nmodifiers = [{ stat = "blast_force", add = -1 }]'
    kegs = COVE.replace("*", "K") + 'mines = ["keg"]\n'
    assert "fail under the modifiers" in checked(capsys, f"{SKIFF}pips = 2{kegs}{twist}").out


def test_drawn_mines_that_need_a_guess_are_reported_with_the_cell(capsys):
    walled = re.sub(r"map = .*", f"map = {['@...*...*+', *['....*.....'] * 3, '....*..*..']}", COVE)
    ran = checked(capsys, SKIFF + walled)
    assert "cannot be dealt fairly: its map cannot be cleared without a guess" in ran.out
    assert re.search(r"nothing proves [F-J][1-5] safe", ran.out)


def test_a_foe_that_is_never_met_is_noted(capsys):
    assert "foes.skiff, seas: Note: No voyage can meet this" in checked(capsys, SKIFF).out


@pytest.mark.parametrize("entry", [SKIFF, MINE])
def test_a_glyph_that_reads_as_a_clue_is_refused(entry):
    (problem,) = problems_of(entry + 'glyph = "3"')
    assert "3 would be read as a clue" in problem


def test_an_older_mod_with_such_a_glyph_loads_without_it():
    install("old", MINE + 'glyph = "3"', format=2)
    assert content_with("").mines["squid"].glyph is None


def test_a_foe_is_tried_even_if_no_island_has_it():
    install("m", SKIFF)
    trial = set_up(["foe:skiff"], "seed")
    assert [foe.kind.id for foe in trial.voyage.view.visit.fleet.foes] == ["skiff"]
    assert not trial.notices


def test_trying_a_foe_that_cannot_be_stopped_says_so():
    install("m", SKIFF + COVE + 'paths = ["A1 B1"]')
    assert set_up(["foe:skiff"]).voyage.view.visit.foes_away == ("skiff",)
