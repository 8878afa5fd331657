import json
import subprocess
import sys
from datetime import UTC, datetime

import pytest

from roguesweeper import mod_checks
from roguesweeper.campaign.result_text import share_text
from roguesweeper.campaign.state import Phase
from roguesweeper.session import Session
from roguesweeper.storage.profiles import load_profile, update_profile
from tests.cli.shell import run
from tests.fighting import FOES
from tests.modding import MINE, RELIC, UNFAIR, install, manifest, shortened, write
from tests.voyages import play_until

pytestmark = pytest.mark.usefixtures("small_game")

JINX = '[mines.jinx]\nname = "Jinx"\nsymbol = "J"\nshare = 1\n'


@pytest.fixture
def one_try(monkeypatch):
    """Failing to deal is slow."""
    monkeypatch.setattr(mod_checks, "TRIES", 1)


def test_list_gives_the_packs_in_load_order_with_their_counts(capsys):
    install("a", RELIC + "[patch.mines.keg]\nshare = 1", requires=["b"])
    install("b", MINE)
    install("c", "[oops")
    ran = run(capsys, "mods list --json")
    base, b, a, c = ran.objects
    assert [pack["id"] for pack in ran.objects] == ["base", "b", "a", "c"]
    assert (base["counts"]["mines"], b["counts"]["mines"], a["counts"]["mines"]) == (4, 1, 0)
    assert (a["counts"]["relics"], a["patches"]["mines"]) == (1, 1)
    assert (ran.status, c["enabled"], c["loaded"]) == (0, True, False)
    assert 'The mod "c" is left out' in ran.err
    assert "A 1: adds 1 relic; patches 1 mine" in run(capsys, "mods list").out


def test_a_mod_is_enabled_until_it_is_disabled(capsys):
    install("m", RELIC)
    for command, enabled in (("list", True), ("disable m", False), ("enable m", True)):
        assert run(capsys, f"mods {command}").status == 0
        assert run(capsys, "mods list --json").objects[1]["enabled"] is enabled


def test_disabling_a_mod_tells_of_those_that_need_it(capsys):
    install("lib")
    install("top", requires=["lib"])
    assert 'The mod "top" is left out' in run(capsys, "mods disable lib").err


def test_a_new_mod_passes_the_checker_and_is_never_overwritten(capsys, home):
    assert run(capsys, "mods new first").out == f"{home / 'mods' / 'first'}\n"
    assert run(capsys, "mods new second").status == 0
    assert run(capsys, "mods check")[:2] == (0, "")
    mines = write(home / "mods" / "first" / "mines.toml", "# Mine")
    assert run(capsys, "mods new first").status == 1
    assert mines.read_text() == "# Mine"


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("new ../up", 'try "up"'),
        ("new con", "Windows keeps that name"),
        ("new base", "already exists"),
        ("enable squd", 'Did you mean "squid"?'),
        ("disable base", "cannot be disabled"),
        ("check nowhere", "no such folder"),
        ("try kegg", 'Did you mean "keg"?'),
        ("try relik:keg", 'Did you mean "relic"?'),
        ("try relic:keg", 'no relic has the id "keg"'),
        ("try fog", "write mine:fog or rule:fog"),
        ("try keg", "needs a terminal"),
        ("try \x1b[2J", "\\u001b[2J"),
    ],
)
def test_bad_input_exits_1_with_its_cause(capsys, command, message):
    install("squid", MINE.replace("squid", "fog"))
    ran = run(capsys, f"mods {command}")
    assert (ran.status, ran.out) == (1, "")
    assert message in ran.err


def test_try_says_when_the_entry_is_in_a_broken_or_a_disabled_mod(capsys):
    install("m", MINE + "wieght = 2")
    assert "m/main.toml:5: mines.squid, wieght" in shortened(run(capsys, "mods try squid").err)
    run(capsys, "mods disable m")
    assert 'in the mod "m", which is disabled' in shortened(run(capsys, "mods try squid").err)


def test_check_prints_every_problem_and_notes_are_not_faults(capsys):
    install("a", "[patch.mines.keg]\nshare = 1")
    install("b", "[patch.mines.keg]\nshare = 2")
    ran = run(capsys, "mods check")
    assert (ran.status, '"b" loads later and wins' in ran.out) == (0, True)
    install("c", RELIC + "a = 1\nb = 2")
    run(capsys, "mods disable c")
    ran = run(capsys, "mods check")
    places = [line.split(": ")[0] for line in shortened(ran.out).splitlines()]
    assert (ran.status, places) == (1, ["c/main.toml:4", "c/main.toml:5", "b/main.toml:2"])
    assert run(capsys, "mods check a").status == 0


def test_check_of_one_mod_tells_of_its_twin_and_of_its_cancelled_changes(capsys):
    older = install("m", folder="m-1")
    install("m", "[patch.mines.keg]\nweight = 3", folder="m-2", version="2")
    install("z", "[patch.mines.keg]\nweight = 4")
    for name in (str(older), "m"):
        ran = run(capsys, ["mods", "check", name])
        assert (ran.status, "That one, version 2, is in play" in ran.out) == (1, True)
    assert 'Note: This is cancelled: "z" loads later' in ran.out


def test_check_takes_a_folder_anywhere_or_a_file_in_it(capsys, tmp_path):
    install("m", RELIC)
    write(tmp_path / "copy" / "pack.toml", manifest("m"))
    file = write(tmp_path / "copy" / "sub" / "a.toml", RELIC + "a = 1")
    for path in (tmp_path / "copy", file):
        ran = run(capsys, ["mods", "check", str(path)])
        assert (ran.status, ran.out.count("\n")) == (1, 1)
        assert ran.out.startswith(f"{file}:4: ")


@pytest.mark.usefixtures("one_try")
def test_what_cannot_be_dealt_fairly_is_reported_beside_other_problems(capsys):
    install("m", UNFAIR.replace("tier", 'mines = ["jinx"]\ntier') + JINX + RELIC + "a = 1")
    ran = run(capsys, "mods check m")
    typo, island, rule, mine = shortened(ran.out).splitlines()
    assert (ran.status, "relics.charm, a" in typo) == (1, True)
    assert island.startswith("m/main.toml:1: islands.speck: This cannot be dealt fairly: ")
    assert rule.startswith(
        "m/main.toml:12: rules.soup: This cannot be dealt fairly on islands.speck"
    )
    assert "mines.jinx: This cannot be dealt fairly on islands.speck" in mine


@pytest.mark.usefixtures("one_try")
def test_an_unfair_island_in_the_base_pack_is_found_too(capsys, small_game):
    write(small_game / "more.toml", UNFAIR)
    assert "more.toml:1: islands.speck: This cannot be dealt" in run(capsys, "mods check").out


def test_a_lesson_that_needs_a_guess_is_reported(capsys):
    prompts = 'before_goal = [{ say = "Dig." }]\nafter_goal = [{ say = "Sail." }]'
    lesson = '[lessons.toss]\nname = "Toss"\norder = 1\ngoal = "sweep"\nmap = ["@..*", "...."]'
    install("m", f"{lesson}\n{prompts}")
    assert (
        "main.toml:5: lessons.toss, map: This cannot be played" in run(capsys, "mods check m").out
    )


@pytest.mark.parametrize(("path", "is_fair"), [("A1 E1", True), ("A3 B3", False)])
def test_a_lesson_must_have_a_way_to_stop_its_foes(capsys, path, is_fair):
    prompts = 'before_goal = [{ say = "Fire." }]\nafter_goal = [{ say = "Sail." }]'
    lesson = '[lessons.duel]\nname = "Duel"\norder = 1\ngoal = "battle"\nfoes = ["raider"]'
    drawing = f'map = [".*.*.", ".....", "@...."]\npaths = ["{path}"]\ntier = 2'
    install("m", f"{FOES}\n{lesson}\n{drawing}\n{prompts}")
    ran = run(capsys, "mods check m")
    assert (ran.status == 0, "no way to stop every foe" not in ran.out) == (is_fair, is_fair), ran


@pytest.mark.parametrize("command", ["mods check", "mods list", "mods new m", "simulate --runs 1"])
def test_a_mistake_in_the_base_pack_exits_1_with_its_place(capsys, small_game, command):
    write(small_game / "more.toml", RELIC + "prise = 1")
    ran = run(capsys, command)
    assert ran.status == 1
    assert "more.toml:4: relics.charm, prise" in (ran.out if "check" in command else ran.err)


def test_an_edit_changes_new_runs_only():
    install("m", "[patch.ships.sloop]\nhull = 11")
    Session.begin(name="old").close()
    install("m", "[patch.ships.sloop]\nhull = 12")
    with Session.open("old") as old, Session.begin() as new:
        assert [run.view.content.ships["sloop"].hull for run in (old, new)] == [11, 12]


def test_a_run_and_its_result_name_the_mods_that_it_was_played_with(capsys):
    install("tiny", RELIC, version="1.2")
    install("broken", "[oops")
    Session.begin(name="old").close()
    run(capsys, "mods remove tiny --yes")
    assert run(capsys, "saves show old --json").objects[0]["mods"] == ["tiny 1.2"]
    with Session.open("old") as old, Session.begin() as new:
        assert new.view.mods == ()
        view = play_until(old.voyage, Phase.ENDED).view
    update_profile(lambda profile: profile.recording("a" * 16, view, datetime.now(UTC)))
    assert "\nMods: Tiny 1.2\n" in share_text(load_profile().history[-1])


def test_no_command_but_try_imports_textual():
    script = """if True:
        import sys
        from roguesweeper.cli import main
        for command in ("new m", "list", "disable m", "enable m", "check nowhere", "schema"):
            main(["mods", *command.split()])
        sys.exit("textual" in sys.modules)
    """
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8")
    assert ran.returncode == 0
    assert "$defs" in json.loads(ran.stdout[ran.stdout.index("{\n") :])
