"""`mods show`, `mods check --write`, and resuming a run after its mod was edited."""

import re
import shutil
import tomllib

import pytest

from roguesweeper import mod_checks
from roguesweeper.campaign.calibration import Figures
from roguesweeper.session import Session
from roguesweeper.storage.mods import player_packs
from tests.cli.shell import run
from tests.modding import RELIC, install, manifest, shortened, write

pytestmark = pytest.mark.usefixtures("small_game")

ROCK = """\
# My first island.
[islands.rock]
name = "Röck"   # As the locals spell it.
goal = "salvage"
width = 9
height = 7
score = 1  # A guess.

# Next, the gear.
[relics.charm]
name = "Charm"
price = 5
"""


def test_show_prints_an_entry_after_every_patch_with_its_text_and_its_packs(capsys):
    install("a", RELIC + 'modifiers = [{ stat = "tide", add = 1 }]')
    install("b", "[patch.relics.charm]\nprice = 9", requires=["a"])
    assert shortened(run(capsys, "mods show charm").out) == (
        "# You land with 1 more tide.\n"
        '# Added by "a", at a/main.toml:1\n'
        '# Patched by "b", at b/main.toml:1\n'
        '[relics.charm]\nname = "Charm"\nprice = 9\nmodifiers = [{ stat = "tide", add = 1 }]\n'
    )


@pytest.mark.parametrize("name", ["voyage", "mine:urchin", "seas:shallows", "boss:old_claw"])
def test_what_show_prints_reads_back_as_the_same_entry(capsys, name):
    before, shown = player_packs().content, run(capsys, f"mods show {name}").out
    assert len(tomllib.loads(shown)) == 1
    install("m", re.sub(r"(?m)^\[", "[replace.", shown))
    assert (player_packs().notices, player_packs().content) == ((), before)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("kegg", 'Did you mean "keg"?'),
        ("relik:keg", 'Did you mean "relic"?'),
        ("keg", "write mine:keg or relic:keg"),
        ("holystone", '"m" removes relics.holystone'),
    ],
)
def test_show_says_why_it_finds_no_one_entry(capsys, name, cause):
    install("m", RELIC.replace("charm", "keg") + "[remove.relics.holystone]")
    ran = run(capsys, f"mods show {name}")
    assert (ran.status, ran.out, cause in ran.err) == (1, "", True)


def test_write_puts_in_figures_that_the_checker_then_accepts(capsys):
    file = install("m", ROCK) / "main.toml"
    assert run(capsys, "mods check m").status == 0
    assert file.read_text("utf-8") == ROCK
    ran, rock = run(capsys, "mods check m --write"), player_packs().content.islands["rock"]
    assert f"islands.rock: Wrote par = {rock.par} and score = {rock.score}." in ran.out
    assert (ran.status, rock.par > 0, rock.score > 1) == (0, True, True)
    assert "No par or score needs" in run(capsys, "mods check m --write").err


@pytest.fixture
def measured(monkeypatch):
    monkeypatch.setattr(mod_checks, "better_figures", lambda *_: Figures(7, 80))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_write_keeps_comments_encoding_and_line_endings(capsys, measured, encoding, ending):
    file = install("m", ROCK.replace("\n", ending).encode(encoding)) / "main.toml"
    assert run(capsys, "mods check m --write").status == 0
    written = ROCK.replace("score = 1  # A guess.\n", "score = 80  # A guess.\npar = 7\n")
    assert file.read_bytes() == written.replace("\n", ending).encode(encoding)


def test_write_reaches_patches_stages_and_inline_tables(capsys, measured):
    stage = 'name = "Again"\ngoal = "salvage"\nwidth = 9\nheight = 7\n'
    inline = '[islands]\nrock = { name = "Rock", goal = "salvage", width = 9, height = 7 }\n'
    install("m", f"{inline}[[patch.bosses.old_claw.stages]]\n{stage}")
    assert run(capsys, "mods check m --write").status == 0
    content = player_packs().content
    for it in (content.islands["rock"], *content.bosses["old_claw"].terrains):
        assert (it.par, it.score) == (7, 80)


def test_write_needs_a_mod_and_leaves_a_broken_one_alone(capsys, measured):
    file = install("m", ROCK + "oops = 1") / "main.toml"
    assert "name the mod" in run(capsys, "mods check --write").err
    assert run(capsys, "mods check m --write").status == 1
    assert file.read_text("utf-8") == ROCK + "oops = 1"


@pytest.mark.parametrize(
    ("edit", "change"),
    [
        (lambda mod: write(mod / "main.toml", f"# Tidied.\n{RELIC}".replace("\n", "\r\n")), None),
        (lambda mod: (mod / "main.toml").rename(mod / "relics.toml"), None),
        (lambda mod: write(mod / "main.toml", RELIC.replace("5", "6")), "has changed"),
        (lambda mod: write(mod / "main.toml", "[oops"), "has changed"),
        (
            lambda mod: write(mod / "pack.toml", manifest("m", version="2")),
            "has changed from version 1 to 2",
        ),
        (shutil.rmtree, "has been removed"),
    ],
)
def test_resuming_says_if_a_mod_has_changed(edit, change):
    mod, told = install("m", RELIC), []
    Session.begin(name="a").close()
    edit(mod)
    with Session.open("a") as session:
        session.listen(told.append)
        assert session.voyage.view.content.relics["charm"].price == 5
    notice = f'The mod "m" {change} since this run began. The run keeps the content that it '
    assert told == ([f"{notice}started with."] if change else [])
