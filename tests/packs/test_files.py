import os
import unicodedata

import pytest

from roguesweeper.packs.reading import folders
from roguesweeper.storage.home import mods_folder
from roguesweeper.storage.mods import disabled_mods, player_packs
from tests.modding import RELIC, content_with, install, manifest, problems, problems_of, write
from tests.platforms import needs_symlinks, posix_only

pytestmark = pytest.mark.usefixtures("small_game")

ACCENTED = '[relics.charm]\nname = "Œil d’été 海"\nglyph = "é"\nprice = 5\n'


def charm():
    assert problems() == []
    return player_packs().content.relics["charm"]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: f"\ufeff{text}".encode("utf-16-be"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: unicodedata.normalize("NFD", text).encode(),
    ],
)
def test_files_load_the_same_however_an_editor_saved_them(save):
    write(install("m", save(ACCENTED)) / "pack.toml", save(manifest("m")))
    assert (charm().name, charm().glyph) == ("Œil d’été 海", "é")


def test_windows_1252_is_named_and_the_other_files_are_still_checked():
    folder = install("m", RELIC.replace("Charm", "Été").encode("cp1252"))
    write(folder / "more.toml", '[ships.gig]\nname = "Gig"\nhull = 0\nrelics = ["charm"]')
    first, second = problems()
    assert first.startswith("m/main.toml:2: ")
    assert "Windows-1252" in first
    assert second.startswith("m/more.toml:3: ships.gig, hull")


def test_paths_may_have_any_script_and_any_case():
    folder = mods_folder() / "Mé Мод"
    write(folder / "PACK.TOML", manifest("m"))
    write(folder / "遺物" / "Charm.Toml", RELIC)
    assert charm().price == 5


def test_backups_and_hidden_files_are_passed_over():
    folder = install("m", RELIC)
    litter = ".a.toml ._a.toml a.toml~ #a.toml# a.toml.bak ~$a.toml .git/a.toml __MACOSX/a.toml"
    for name in litter.split():
        write(folder / name, b"\xff not TOML")
    for name in (".DS_Store", "README.txt", ".hidden/pack.toml", "m.zip"):
        write(mods_folder() / name, b"\xff")
    assert charm().price == 5


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("taplo.toml", "[formatting]\nalign_entries = true"),
        ("pyproject.toml", '[project]\nname = "x"\n[tool.ruff]\nline-length = 100'),
        ("tools/mise.toml", '[tools]\npython = "3.12"'),
        ("ruff.toml", "[oops"),
    ],
)
def test_the_settings_of_well_known_programs_are_passed_over(name, text):
    write(install("m", RELIC) / name, text)
    assert charm().price == 5


def test_a_file_of_such_a_name_that_holds_entries_still_counts():
    write(install("m") / "typos.toml", RELIC)
    assert charm().price == 5


@pytest.mark.parametrize("text", ["[format]\na = 1\n[lint]\nb = 2", "indent = 2\nwidth = 80"])
def test_any_other_file_without_entries_is_told_how_to_keep_out(text):
    write(install("m", RELIC) / "tidy.toml", text)
    (problem,) = problems()
    assert problem.endswith("move it out of the folder, or start its name with a dot.")


def test_mods_unzipped_too_deep_are_found():
    install("m", RELIC, folder="m-main/m")
    install("n", folder="m-main/n")
    write(mods_folder() / "m-main" / "README.md", "Hello")
    assert [report.pack.id for report in player_packs().reports] == ["base", "m", "n"]


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("m.zip", "Unzip it"),
        ("m.toml", "A mod is a folder"),
        ("m/relics.toml", "m/pack.toml:1: This file is missing."),
        ("m/pack.toml.txt", "added .txt"),
    ],
)
def test_what_was_meant_as_a_mod_is_not_passed_over_in_silence(name, advice):
    write(mods_folder() / name, RELIC)
    assert advice in " ".join(problems())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_the_list_of_disabled_mods_can_be_edited_by_hand(encoding):
    write(mods_folder() / "disabled.txt", "a \r\n\r\ncafé\r b".encode(encoding))
    assert disabled_mods() & {"a", "b", "caf"} == {"a", "b"}
    assert len(disabled_mods()) == 3


@needs_symlinks
@pytest.mark.parametrize("name", ["link.toml", "folder", "pack.toml"])
def test_a_link_out_of_the_mod_is_refused_unread(tmp_path, name):
    secret = write(tmp_path / "outside" / "secret.toml", "hidden_words = 1")
    link = install("m") / name
    link.unlink(missing_ok=True)
    link.symlink_to(secret.parent if name == "folder" else secret)
    assert problems() == [f"m/{name}:1: This link leads outside the pack. Put a copy in its place."]


@needs_symlinks
def test_a_mod_may_itself_be_a_link_and_may_link_to_itself(tmp_path):
    folder = install("m", RELIC).rename(tmp_path / "workshop")
    (folder / "again.toml").symlink_to("main.toml")
    (folder / "loop").symlink_to(".")
    (mods_folder() / "m").symlink_to(folder)
    assert charm().price == 5


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="the system has no named pipes")
def test_a_pipe_is_refused_without_waiting_on_it():
    os.mkfifo(install("m") / "pipe.toml")
    assert problems() == ["m/pipe.toml:1: This is not an ordinary file. Remove it."]


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        pytest.param("#" * (2**20 + 1), "1 MB", id="size"),
        pytest.param("a = " + "[" * 100_000, "16 deep", id="lists"),
        pytest.param("]" * 50 + "\na = " + "{a=" * 30, "16 deep", id="tables"),
        pytest.param("a" + ".a" * 200_000 + " = 1", "16 deep", id="keys"),
        pytest.param("[" + '"a" . ' * 100_000 + "a]", "16 deep", id="headings"),
        pytest.param("a = [" + "{}," * 300_000 + "]", "100 items", id="items"),
        pytest.param("a = " + "9" * 500_000, "40 digits", id="integer"),
        pytest.param("a = 0x" + "f" * 500_000, "40 digits", id="hexadecimal"),
    ],
)
def test_a_file_past_a_limit_is_refused_before_it_is_parsed(text, limit):
    (problem,) = problems_of(text)
    assert f"over the limit of {limit}" in problem


def test_brackets_and_digits_in_text_count_toward_no_limit():
    flavour = "[" * 20 + "." * 20 + "9" * 50
    content = content_with(f'{RELIC}flavour = "{flavour}" # {flavour}')
    assert content.relics["charm"].flavour == flavour


def test_a_pack_is_limited_in_bytes_in_files_and_in_depth(monkeypatch):
    monkeypatch.setattr(folders, "MAX_FILES", 20)
    for number in range(3):
        write(install("heavy") / f"{number}.toml", "#" * 2**20)
    for number in range(20):
        write(install("many") / f"{number}.png", "")
    write(install("deep") / ("d/" * 9 + "a.toml"), "")
    assert ["over the limit" in problem for problem in problems()] == [True] * 3


@posix_only
def test_control_characters_in_names_and_keys_never_reach_a_message():
    write(install("m", '["\\u001b[2J".x]\n[relics."\\u009b"]') / "\x1b[31m.toml", "[oops")
    write(mods_folder() / "\x07bell" / "a.txt", "")
    told = [*problems(), *player_packs().notices]
    assert len(told) == 6
    assert all(text.isprintable() for text in told)
