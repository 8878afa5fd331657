"""`mods pack`, `mods install` and `mods remove`."""

import errno
import os
import stat
import struct
import tracemalloc
from pathlib import Path
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile, ZipInfo

import pytest

from roguesweeper import mod_checks
from roguesweeper.cli import mods_sharing
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.random import Rng
from roguesweeper.storage import mod_installing
from roguesweeper.storage.home import mods_folder
from roguesweeper.storage.mod_archives import MAX_SHARED_BYTES
from roguesweeper.storage.mod_receipts import RECEIPT
from roguesweeper.storage.mods import disabled_mods, player_packs
from tests.cli.shell import run
from tests.modding import RELIC, UNFAIR, install, manifest, problems, write
from tests.platforms import needs_symlinks

pytestmark = pytest.mark.usefixtures("small_game")


def mod(version="1", text=RELIC, under=""):
    return {f"{under}pack.toml": manifest("m", version=version), f"{under}gear/a.toml": text}


@pytest.fixture
def zip_of(tmp_path):
    def make(files, name="download.zip", method=ZIP_DEFLATED):
        with ZipFile(tmp_path / name, "w", method) as archive:
            for member, body in files.items():
                archive.writestr(member, body)
        return tmp_path / name

    return make


@pytest.fixture
def mods(capsys):
    return lambda *words, stdin=b"": run(capsys, ["mods", *map(str, words)], stdin)


@pytest.fixture
def refused(mods, tmp_path):
    """What was said in refusing a command, once it is known to have changed nothing."""

    def check(*words, **options):
        before = tree(tmp_path)
        ran = mods(*words, **options)
        assert (ran.status, tree(tmp_path) == before) == (1, True)
        return ran.err

    return check


def tree(folder):
    """Without the game's locks and receipts."""
    paths = (p for p in folder.rglob("*") if p.suffix != ".lock" and p.name != RECEIPT)
    return {p.relative_to(folder).as_posix(): p.is_file() and p.read_bytes() for p in paths}


def versions():
    assert problems() == []
    return [(report.pack.id, report.pack.version) for report in player_packs().reports[1:]]


def test_a_packed_mod_arrives_whole_with_its_schema_and_no_litter(mods, tmp_path, monkeypatch):
    mods("new", "gull")
    write(mods_folder() / "gull" / "art" / "Étoile.png", b"\x89PNG")
    sent = tree(mods_folder())
    write(mods_folder() / "gull" / ".git" / "config", "secret")
    assert mods("pack", "gull", "--to", tmp_path).out == f"{tmp_path / 'gull-0.1.zip'}\n"
    monkeypatch.setenv("ROGUESWEEPER_HOME", str(tmp_path / "friend"))
    assert mods("install", tmp_path / "gull-0.1.zip").err == "Installed gull 0.1.\n"
    assert tree(mods_folder()) == sent
    with ZipFile(tmp_path / "gull-0.1.zip") as archive:
        archive.extractall(tmp_path / "by hand")
    assert tree(tmp_path / "by hand") == sent


def test_packing_again_gives_the_same_file_even_inside_the_mod(mods):
    file = install("m", RELIC) / "m.zip"
    assert mods("pack", "m", "--to", file).status == 0
    first = file.read_bytes()
    assert (mods("pack", "m", "--to", file).status, file.read_bytes()) == (0, first)


def test_a_mod_is_packed_only_if_it_is_valid_for_others(refused, tmp_path, monkeypatch):
    monkeypatch.setattr(mod_checks, "TRIES", 1)
    install("lib", RELIC)
    for text, cause in (
        ("[oops", f"m{os.sep}main.toml:1"),
        (UNFAIR, "cannot be dealt fairly"),
        ("[patch.relics.charm]\nprice = 1", "nothing to patch"),
    ):
        install("m", text)
        assert cause in refused("pack", "m", "--to", tmp_path / "m.zip")
    assert "ends in .zip" in refused("pack", "lib", "--to", write(tmp_path / "notes.txt", "Mine"))
    assert "base pack cannot be packed" in refused("pack", "base")


@pytest.mark.parametrize(
    "files",
    [
        pytest.param(mod(), id="bare"),
        pytest.param(
            {"r-main/": "", "r-main/README.md": "Hi", "r-main/.github/a.toml": "[oops"}
            | mod(under="r-main/mods/m/"),
            id="github",
        ),
        pytest.param(
            mod(under="M é/")
            | {"__MACOSX/M é/._pack.toml": "\0", "M é/.DS_Store": "\0", "M é/Icon\r": ""},
            id="macos",
        ),
        pytest.param(
            {name.replace("/", "\\"): body for name, body in mod(under="m/").items()}
            | {"m\\gear\\": ""},
            id="windows",
        ),
    ],
)
def test_a_zip_installs_however_it_was_made(mods, zip_of, files):
    assert mods("install", zip_of(files)).status == 0
    assert sorted(tree(mods_folder())) == ["m", "m/gear", "m/gear/a.toml", "m/pack.toml"]
    assert "charm" in player_packs().content.relics


def test_a_folder_of_mods_is_installed_all_or_none(mods, refused, tmp_path):
    write(tmp_path / "set" / "a" / "pack.toml", manifest("a", "b"))
    write(tmp_path / "set" / "b" / "pack.toml", manifest("b") + "[oops")
    assert "was not installed" in refused("install", tmp_path / "set")
    write(tmp_path / "set" / "b" / "pack.toml", manifest("b"))
    assert mods("install", tmp_path / "set").status == 0
    assert versions() == [("b", "1"), ("a", "1")]


def test_a_newer_version_takes_the_place_of_an_older_wherever_it_lay(mods, zip_of):
    install("m", RELIC.replace("charm", "old"), folder="m-main/m", version="1.9")
    write(mods_folder() / "m-main" / "README.md", "Hi")
    install("other", folder="m")
    install("fan", requires=["m < 1.10"])
    mods("disable", "m")
    ran = mods("install", zip_of(mod("1.10")), "--yes")
    assert "Installed m 1.10, in place of 1.9. It is disabled" in ran.err
    assert 'The mod "fan" is left out' in ran.err
    assert sorted(p.name for p in mods_folder().iterdir() if p.is_dir()) == ["fan", "m", "m-2"]


def test_only_a_plainly_older_copy_is_replaced(mods, refused, zip_of):
    mods("install", zip_of(mod("2")))
    assert mods("install", zip_of(mod("2")))[::2] == (0, "m 2 is installed already.\n")
    assert "the newer version 2" in refused("install", zip_of(mod("1")))
    assert "with other contents" in refused("install", zip_of(mod("2", "")))
    assert "cannot be told" in refused("install", zip_of(mod("spring")))
    write(mods_folder() / "m" / ".git" / "HEAD", "")
    assert "working copy" in refused("install", zip_of(mod("3")))


def test_what_only_installs_put_there_is_replaced_unasked(mods, zip_of):
    mods("install", zip_of(mod("1")))
    write(mods_folder() / "m" / ".DS_Store", "")
    assert mods("install", zip_of(mod("2")))[::2] == (0, "Installed m 2, in place of 1.\n")
    assert [path.name for path in mods_folder().iterdir()] == ["m"]


@pytest.mark.parametrize("own", ["notes.txt", "gear/a.toml", ".env", "gear/a.toml~", "art/a.png"])
def test_the_player_s_own_file_is_replaced_only_with_leave(mods, refused, zip_of, monkeypatch, own):
    mods("install", zip_of(mod("1")))
    file, newer = write(mods_folder() / "m" / own, "# Mine"), zip_of(mod("2"))
    assert f"m/{own}. Give --yes" in refused("install", newer, stdin=b"y\n")
    monkeypatch.setattr(mods_sharing, "can_ask", lambda: True)
    assert "nothing was installed" in refused("install", newer, stdin=b"\n")
    assert f"edited: m/{own}" in refused("remove", "m")
    assert mods("install", newer, stdin=b"y\n").status == 0
    assert (versions(), file.exists()) == ([("m", "2")], own == "gear/a.toml")


def test_a_folder_that_no_install_made_is_the_player_s_own(mods, refused, zip_of):
    mods("new", "m")
    assert "m/pack.toml" in refused("install", zip_of(mod("2")))
    assert mods("install", zip_of(mod("2")), "--yes").status == 0


def test_a_file_written_while_the_player_is_asked_is_not_lost(mods, zip_of):
    mods("install", zip_of(mod("1")))
    plan = mod_installing.plan_install(zip_of(mod("2")))
    notes = write(mods_folder() / "m" / "notes.txt", "Mine")
    with pytest.raises(BadInput, match="has changed"):
        mod_installing.install(plan)
    assert notes.exists()


@pytest.mark.parametrize(("renames", "played"), [(0, "1"), (1, "2"), (2, "2")])
def test_a_killed_install_leaves_a_version_and_the_next_tidies_up(mods, zip_of, renames, played):
    mods("install", zip_of(mod("1")))
    allowed = [mod_installing.move] * renames
    with pytest.MonkeyPatch.context() as killed:
        # Nothing more reaches the disk, neither an undoing nor a tidying.
        killed.setattr(mod_installing, "move", lambda *paths: allowed.pop()(*paths))
        killed.setattr(mod_installing, "delete", lambda path: None)
        with pytest.raises(IndexError):
            mods("install", zip_of(mod("2")))
    assert [report.pack.version for report in player_packs().reports[1:] if report.loaded] == [
        played
    ]
    assert mods("install", zip_of(mod("2"))).status == 0
    assert (versions(), len(list(mods_folder().iterdir()))) == ([("m", "2")], 1)


def test_packing_overwrites_only_its_own_zip_unasked(mods, refused, zip_of, tmp_path):
    install("m", RELIC)
    install("n")
    by_hand, of_another = zip_of(mod()), tmp_path / "n.zip"
    mods("pack", "n", "--to", of_another)
    for file in (by_hand, of_another):
        assert "Give --yes" in refused("pack", "m", "--to", file)
        assert mods("pack", "m", "--to", file, "--yes").status == 0


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_a_name_with_no_flag_for_its_encoding_arrives_as_it_was(mods, zip_of, encoding):
    name = "é.txt".encode(encoding)
    file = zip_of(mod() | {"x" * len(name): ""})
    write(file, file.read_bytes().replace(b"x" * len(name), name))
    assert mods("install", file).status == 0
    assert (mods_folder() / "m" / "é.txt").exists()


@pytest.mark.parametrize("form", ["'{}'", '{}"'])
def test_quotes_that_a_shell_left_on_a_path_are_dropped(mods, zip_of, form):
    assert mods("install", form.format(zip_of(mod()))).status == 0


def test_removing_takes_read_only_files_too(mods, monkeypatch):
    write(install("m") / ".git" / "objects" / "a", "").chmod(stat.S_IREAD)
    unlink = os.unlink

    def as_on_windows(path, *, dir_fd=None):
        if not os.stat(path, dir_fd=dir_fd).st_mode & stat.S_IWRITE:
            raise PermissionError(errno.EACCES, "Access is denied")
        unlink(path, dir_fd=dir_fd)

    monkeypatch.setattr(os, "unlink", as_on_windows)
    assert mods("remove", "m", "--yes").status == 0
    assert list(mods_folder().iterdir()) == []


def link(name):
    member = ZipInfo(name)
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return member


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"../out.toml": ""}, "leads out"),
        ({"a\\..\\..\\out.toml": ""}, "leads out"),
        ({"/out.toml": ""}, "leads out"),
        ({"C:\\out.toml": ""}, "leads out"),
        ({".git/../../out.toml": ""}, "leads out"),
        ({link("away"): "../.."}, "is a link"),
        ({"Gear/A.toml": ""}, "is in it twice"),
        ({"gear/a.toml/b.toml": ""}, "cannot be unpacked"),
        ({"what?.txt": ""}, "Windows does not allow"),
        ({"gear/aux.toml": ""}, "Windows keeps for a device"),
        ({"NUL/a.toml": ""}, "Windows keeps for a device"),
        ({"art./a.png": ""}, "Windows does not allow"),
        ({"big.png": bytes(MAX_SHARED_BYTES)}, "limit of 20 MB"),
        ({"big.toml": "#" * 2**21}, "limit of 1 MB"),
        ({f"{number}.txt": "" for number in range(2100)}, "limit of 2000 files"),
        ({f".{number}": "" for number in range(6001)}, "limit of 2000 files"),
        ({"b.toml": "[relics.b]\nname = 'B'"}, f"download.zip{os.sep}b.toml:1: relics.b, price"),
        ({"pack.toml": manifest("m", "lib >= 2", version="2")}, '"lib" >= 2, which is not'),
        ({"pack.toml": manifest("base")}, "is a duplicate"),
        ({"pack.toml": manifest("con").replace("Con", "C"), "gear/a.toml": ""}, "Windows keeps"),
    ],
)
def test_an_invalid_zip_is_refused_and_changes_nothing(refused, zip_of, more, cause):
    install("m", RELIC)
    assert cause in refused("install", zip_of(mod("2") | more))


def test_what_is_no_mod_is_refused_before_a_folder_is_made(refused, zip_of, tmp_path):
    assert "no such file" in refused("install", tmp_path / "nothing.zip")
    assert "holds no mod" in refused("install", zip_of({"a.txt": ""}))
    assert "neither a zip" in refused("install", write(tmp_path / "page.zip", "<html>"))
    assert "unusual way" in refused("install", zip_of(mod(), method=ZIP_BZIP2))


def test_a_zip_that_is_cut_short_or_spoiled_is_refused_or_else_whole(mods, refused, zip_of):
    file, rng = zip_of(mod()), Rng.of("zip")
    whole = file.read_bytes()
    for length in range(0, len(whole), 9):
        assert "cut short" in refused("install", write(file, whole[:length]))
    for _ in range(30):
        spoiled = bytearray(whole)
        spoiled[rng.choice(range(len(whole)))] = rng.choice(range(256))
        if mods("install", write(file, bytes(spoiled))).status == 0:
            assert "charm" in player_packs().content.relics
            mods("remove", "m", "--yes")


def test_a_member_that_lies_about_its_size_is_not_unpacked(mods, zip_of):
    file = zip_of(mod() | {"bomb.png": bytes(2**25)})
    write(file, file.read_bytes().replace(struct.pack("<I", 2**25), struct.pack("<I", 9)))
    tracemalloc.start()
    ran = mods("install", file)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (ran.status, "damaged" in ran.err, peak < 2**23) == (1, True, True)


def test_a_failure_midway_puts_the_old_version_back(refused, zip_of, monkeypatch):
    install("m", RELIC)
    rename = Path.rename

    def fail_for_the_new(path, to):
        if path.parent.name == "new":
            raise OSError(errno.ENOSPC, "No space left on device")
        return rename(path, to)

    monkeypatch.setattr(Path, "rename", fail_for_the_new)
    assert "No space left" in refused("install", zip_of(mod("2")), "--yes")


def test_a_zip_beside_its_unpacked_folder_is_no_problem_whatever_their_names(mods, zip_of):
    mods_folder().mkdir(parents=True)
    file = zip_of(mod(under="r-main/")).rename(mods_folder() / "Download (1).ZIP")
    assert "mods install" in problems()[0]
    assert mods("install", file).status == 0
    assert versions() == [("m", "1")]


def test_removing_asks_first_and_tells_of_the_mods_that_needed_it(mods, refused):
    install("m", RELIC)
    install("m", folder="m-old", version="0.9")
    install("fan", requires=["m"])
    mods("disable", "m")
    for answer in (b"", b"\n", b"n\n"):
        assert "--yes" in refused("remove", "m", stdin=answer)
    assert 'Did you mean "fan"?' in refused("remove", "fans", "--yes")
    assert "base pack cannot be removed" in refused("remove", "base", "--yes")
    assert 'The mod "fan" is left out' in mods("remove", "m", stdin=b"y\n").err
    assert [path.name for path in mods_folder().iterdir() if path.is_dir()] == ["fan"]
    assert disabled_mods() == set()


@needs_symlinks
def test_removing_takes_nothing_but_the_mod(mods, tmp_path):
    workshop = install("m", RELIC).rename(tmp_path / "workshop")
    (mods_folder() / "m").symlink_to(workshop)
    install("n", folder="mine/n")
    notes = write(mods_folder() / "mine" / "notes.txt", "Ideas")
    assert [mods("remove", name, "--yes").status for name in "mn"] == [0, 0]
    assert ((workshop / "main.toml").is_file(), notes.is_file()) == (True, True)
    assert [path.name for path in mods_folder().iterdir()] == ["mine"]
