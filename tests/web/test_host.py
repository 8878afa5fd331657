"""The parts of the browser version that need no browser."""

import tomllib
import zipfile

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from roguesweeper.engine.errors import BadInput
from roguesweeper.storage import disk, files
from roguesweeper.storage.locks import InUse, Lock
from roguesweeper.storage.runs import run_names
from roguesweeper.ui import routes
from roguesweeper.ui.terminal import events_in
from tests.saved_runs import on_disk, put_run
from web import build
from web.host import folder_zip, links
from web.host.seams import MirroredDisk, names_under


def contents(home):
    return {name: (home / name).read_bytes() for name in names_under(home)}


@pytest.fixture
def zip_of(tmp_path):
    def write(members):
        with zipfile.ZipFile(path := tmp_path / "folder.zip", "w") as archive:
            for name, data in members.items():
                archive.writestr(name, data)
        return path

    return write


def test_the_pins_are_what_the_game_asks_for():
    lines = (build.WEB / "requirements.txt").read_text().splitlines()
    pins = dict(line.split("==") for line in lines if not line.startswith("#"))
    pins = {canonicalize_name(name): version for name, version in pins.items()}
    project = tomllib.loads((build.PROJECT / "pyproject.toml").read_text())["project"]
    for needed in map(Requirement, project["dependencies"]):
        assert needed.name == "filelock" or pins[canonicalize_name(needed.name)] in needed.specifier


def test_the_build_names_a_missing_tool(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(SystemExit, match="node is not on PATH"):
        build.main()


def test_the_page_is_told_of_every_change(home, monkeypatch):
    mirror = {}

    class Page:
        def store(self, *names):
            mirror.update({name: contents(home).get(name) for name in names})

    monkeypatch.setattr(disk, "current", MirroredDisk(Page()))
    for name in ("mods/.new/a/pack.toml", "mods/b/pack.toml", "profile.toml"):
        files.write_atomically(home / name, name)
    files.move(home / "mods/.new/a", home / "mods/a")
    files.delete(home / "mods/b")
    assert {name: data for name, data in mirror.items() if data} == contents(home)
    assert list(contents(home)) == ["mods/a/pack.toml", "profile.toml"]
    with Lock(home / "lock", "it"), pytest.raises(InUse):
        Lock(home / "lock", "it")
    Lock(home / "lock", "it")


def test_escape_needs_no_wait():
    assert [event.key for event in events_in("a\x1b[A\x1b")] == ["a", "up", "escape"]


@pytest.mark.parametrize(
    ("link", "route"),
    [
        ("&", None),
        ("utm_source=x&seed=caf%C3%A9+[b]%26", routes.NewVoyage("café [b]&")),
        ("&daily", routes.DailyVoyage()),
        ("&puzzle=RS1.a-_", routes.PuzzleCode("RS1.a-_")),
    ],
)
def test_what_a_link_opens(link, route):
    assert links.route_of_link(link) == route


@pytest.mark.parametrize(
    ("link", "cause"),
    [("seed=a&daily", "only one"), ("seed=%C3", "cut short"), ("a" * 20_001, "limit")],
    ids=["two", "cut", "long"],
)
def test_a_bad_link_is_refused(link, cause):
    with pytest.raises(BadInput, match=cause):
        links.route_of_link(link)


def test_only_a_run_in_progress_is_resumed():
    put_run("a & b")
    put_run("over", "won")
    for name, route in (("a & b", routes.SavedRun("a & b")), ("over", routes.Title())):
        links.keep_place(routes.SavedRun(), name)
        assert links.last_place() == route


def test_a_folder_comes_back_whole(home, tmp_path):
    put_run("voyage-1")
    for name in ("mods/a/pack.toml", "mods/a/.installed.json", "reviews/1/1.gz", "profile.toml"):
        files.write_atomically(home / name, name)
    before = contents(home)
    (file := tmp_path / "all.zip").write_bytes(folder_zip.folder_as_zip())
    assert folder_zip.plan_load(folder_zip.read_folder(file)) == ({}, {}, {})
    files.delete(home)
    folder_zip.load(folder_zip.read_folder(file), ())
    assert contents(home) == before


@pytest.mark.parametrize("wrapper", ["", "game/", "a\\b\\"])
def test_only_the_player_s_files_are_taken_from_a_checkout(zip_of, wrapper):
    own = ["profile.toml", "saves/a.toml", "mods/m/pack.toml", "mods/m/settings.toml"]
    others = ["content/pack.toml", "README.md", "saves/README.md", "tests/fixtures/profile.toml"]
    others += ["saves/../../x.toml", "saves/.locks/a", "profile.toml.lock", "saves/._a.toml"]
    file = zip_of({wrapper + name: "" for name in own + others})
    assert list(folder_zip.read_folder(file)) == own


def test_a_mod_is_no_player_s_folder(zip_of):
    assert folder_zip.read_folder(zip_of({"m/pack.toml": "", "m/classic.toml": ""})) is None


def test_nothing_is_replaced_unasked(home):
    mine = {"profile.toml": b"1", "profile.toml.backup": b"1", "mods/m/old.toml": b"1"}
    theirs = {"profile.toml": b"2", "mods/m/new.toml": b"2", "classic.toml": b"2"}
    folder_zip.load(mine, ())
    clashing = folder_zip.plan_load(theirs).clashing
    assert list(clashing) == ["profile.toml", "mods/m"]
    folder_zip.load(theirs, ())
    assert contents(home) == mine | {"classic.toml": b"2"}
    folder_zip.load(theirs, clashing)
    assert contents(home) == theirs


def test_a_run_is_known_by_its_id_and_not_its_name(tmp_path):
    theirs, file = put_run("other"), tmp_path / "voyage-1.toml"
    their_id = on_disk("other").id
    theirs.rename(file)
    mine = put_run("voyage-1").read_bytes()
    folder_zip.load(folder_zip.read_folder(file), ())
    assert run_names() == ["voyage-1", "voyage-2"]
    assert on_disk("voyage-2").id == their_id
    assert theirs.with_stem("voyage-1").read_bytes() == mine
    file.write_bytes(file.read_bytes() + b"\n")
    plan = folder_zip.plan_load(folder_zip.read_folder(file))
    assert (plan.new, list(plan.clashing)) == ({}, ["saves/voyage-2.toml"])


def test_a_bad_zip_is_refused(zip_of, monkeypatch):
    def refusal(file):
        with pytest.raises(BadInput) as raised:
            folder_zip.read_folder(file)
        return str(raised.value)

    assert "more than one" in refusal(zip_of({"a/profile.toml": "", "b/profile.toml": ""}))
    assert "one name" in refusal(zip_of({"saves/a.toml": "", "saves/a.toml/b": ""}))
    whole = (file := zip_of({"profile.toml": "pearls"})).read_bytes()
    file.write_bytes(whole.replace(b"pearls", b"Pearls"))
    assert "damaged" in refusal(file)
    file.write_bytes(whole[:-30])
    assert "neither a whole zip" in refusal(file)
    monkeypatch.setattr(folder_zip, "MOST_BYTES", 5)
    assert "limit" in refusal(zip_of({"profile.toml": "pearls"}))
