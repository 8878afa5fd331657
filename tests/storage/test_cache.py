"""The cache makes starting quicker, and changes nothing else."""

import shutil
from dataclasses import replace

import pytest

from roguesweeper.campaign.profile import Profile
from roguesweeper.campaign.state import Phase
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.random import Rng
from roguesweeper.packs.checking import checked
from roguesweeper.packs.library import base_content, load_library
from roguesweeper.packs.models.content import Content
from roguesweeper.packs.reading.pack import Pack
from roguesweeper.packs.tables import as_table, trusted
from roguesweeper.session import Session
from roguesweeper.storage import cache, loaded
from roguesweeper.storage.documents import Damaged
from roguesweeper.storage.loaded import load_content
from roguesweeper.storage.mods import player_packs, set_enabled
from roguesweeper.storage.profiles import load_profile, profile_path, read_profile, update_profile
from roguesweeper.storage.runs import run_path
from roguesweeper.storage.saves import delete_run
from roguesweeper.storage.snapshot.reading import read_snapshot, read_trusted
from roguesweeper.storage.snapshot.writing import content_table, content_text, fixed_text, save_text
from tests.modding import EXAMPLES, RELIC, install, write
from tests.saved_runs import NOON, snapshot, voyage_in
from tests.storage.random_play import random_step
from tests.storage.test_snapshot import outfitted


def forbid_checking(monkeypatch):
    monkeypatch.setattr("roguesweeper.packs.checking.checked", None)
    monkeypatch.setattr(loaded, "_read", None)


def test_trusted_content_is_the_checked_content_down_to_its_types():
    with_mods = load_library([Pack(folder) for folder in sorted(EXAMPLES.iterdir())]).content
    for content in (base_content(), with_mods):
        table = as_table(content)
        assert repr(trusted(Content, table)) == repr(checked(Content, table)) == repr(content)


def test_a_trusted_save_reads_as_a_checked_one():
    rng = Rng.of("trusting")
    voyage = outfitted(rng)
    voyage = replace(voyage, view=replace(voyage.view, seed="a\x1b%u0041\n[content.x]"))
    content = voyage.view.content
    table, fixed = content_table(content), fixed_text(voyage.view)
    while voyage.view.phase is not Phase.ENDED and voyage.view.actions < 20:
        data = save_text(snapshot(voyage), fixed).encode()
        quick = read_trusted(data, table)
        assert repr(quick) == repr(read_snapshot(data))
        voyage = random_step(voyage, rng)[1]
    assert quick.content_text == content_text(content)


def test_a_second_start_checks_nothing_and_finds_the_same(small_game, monkeypatch):
    install("charms", RELIC)
    install("broken", "[relics.x]")
    first = load_content()
    with Session.begin("salt") as session:
        voyage = session.voyage
    saved = read_snapshot(run_path(session.name).read_bytes()).voyage
    forbid_checking(monkeypatch)
    assert load_content() == first
    assert (len(first.mods), len(first.notices)) == (1, 1)
    with Session.open() as resumed, Session.begin("salt") as another:
        assert (resumed.voyage, another.voyage) == (saved, voyage)


@pytest.mark.parametrize(
    "change",
    [
        lambda base, mod: write(mod / "main.toml", RELIC.replace("5", "6")),
        lambda base, mod: write(mod / "deep" / "more.toml", RELIC.replace("charm", "other")),
        lambda base, mod: (mod / "main.toml").rename(mod / "main.toml.txt"),
        lambda base, mod: write(base / "more.toml", RELIC.replace("charm", "other")),
        lambda base, mod: write(mod.with_name("stray.toml"), RELIC),
        lambda base, mod: set_enabled("charms", enabled=False),
        lambda base, mod: shutil.rmtree(mod),
    ],
)
def test_any_change_to_a_pack_is_seen_at_once(small_game, change):
    mod = install("charms", RELIC)
    before = load_content()
    change(small_game, mod)
    after, packs = load_content(), player_packs()
    assert after != before
    assert (after.content, after.notices) == (packs.content, packs.notices)
    assert "charm" not in load_content(with_mods=False).content.relics


def test_a_save_or_a_profile_that_was_edited_is_checked(small_game):
    Session.begin("salt", name="first").close()
    save = run_path("first").read_text()
    run_path("first").write_text(save.replace("\nhull = ", "\nhull = -", 1))
    with pytest.raises(Damaged, match="hull"):
        Session.open("first")
    profile_path().write_text(profile_path().read_text().replace("pearls = 0", 'pearls = "x"', 1))
    with pytest.raises(Damaged, match="pearls"):
        load_profile()


def test_a_logbook_that_is_read_late_is_whole_and_is_kept(monkeypatch):
    for run in "01":
        update_profile(lambda it, run=run: it.recording(run * 16, voyage_in("won").view, NOON))
    whole = read_profile(profile_path().read_bytes())
    with monkeypatch.context() as patch:
        forbid_checking(patch)
        assert whole == load_profile() == whole != Profile()
        assert [*map(repr, load_profile().history)] == [*map(repr, whole.history)]
        update_profile(lambda it: replace(it, pearls=7))
    assert read_profile(profile_path().read_bytes()) == replace(whole, pearls=7)
    assert len(whole.history) == 2


@pytest.mark.parametrize(
    "spoil",
    [
        lambda file: file.write_bytes(file.read_bytes()[:-3]),
        lambda file: file.write_bytes(file.read_bytes().replace(b"41", b"42")),
        lambda file: file.write_bytes(b""),
        lambda file: (file.unlink(), file.mkdir()),
    ],
)
def test_a_spoilt_entry_is_not_found(home, spoil):
    cache.keep("entry", b"source", [41])
    assert (cache.recall("entry", b"source"), cache.recall("entry", b"other")) == ([41], None)
    spoil(home / "cache" / "entry")
    assert cache.recall("entry", b"source") is None


def test_another_edition_of_the_game_finds_nothing(monkeypatch):
    cache.keep("entry", b"source", [41])
    monkeypatch.setattr(cache, "_edition", lambda: b"later")
    assert cache.recall("entry", b"source") is None


def test_a_cache_that_cannot_be_written_costs_only_time(small_game, home):
    write(home / "cache", "in the way")
    Session.begin("salt").close()
    with Session.open() as session:
        assert session.view.seed == "salt"
    with pytest.raises(BadInput, match="no run named"):
        Session.open("other")


def test_a_deleted_run_leaves_no_entry(small_game, home):
    Session.begin("salt", name="first").close()
    delete_run("first")
    assert {file.name for file in (home / "cache").iterdir()} == {"packs", "profile"}
