"""Beginning, playing and resuming runs, on a disk that may fail."""

import errno
import os
import subprocess
import sys
import threading
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import pytest

from roguesweeper import session as session_module
from roguesweeper.campaign import actions as do
from roguesweeper.campaign.daily import daily_seed
from roguesweeper.campaign.profile import Profile
from roguesweeper.campaign.state import Phase
from roguesweeper.engine.actions import Dig, Flag
from roguesweeper.engine.errors import BadInput, Refused
from roguesweeper.packs.library import base_content
from roguesweeper.session import Session
from roguesweeper.storage.documents import Damaged, TooNew
from roguesweeper.storage.files import backup_of
from roguesweeper.storage.home import profile_path, saves_folder
from roguesweeper.storage.locks import InUse
from roguesweeper.storage.profiles import load_profile, update_profile
from roguesweeper.storage.runs import run_names, run_path
from roguesweeper.storage.saves import delete_run
from tests.saved_runs import (
    MINE,
    SAFE,
    WINNING,
    edit,
    on_disk,
    put_run,
    refusing_disk,
    tear,
    use_small_pack,
    voyage_in,
)
from tests.voyages import without_luck


@pytest.fixture
def small_pack(monkeypatch):
    use_small_pack(monkeypatch)


def opened(voyage="island", name="run"):
    put_run(name, voyage)
    return Session.open(name)


def finish(session):
    for action in WINNING:
        session.act(action)


def add_mod(home, hull):
    mod = home / "mods" / "stout"
    mod.mkdir(parents=True, exist_ok=True)
    (mod / "pack.toml").write_text('format = 1\nid = "stout"\nname = "Stout"\nversion = "1"\n')
    ship = base_content().voyage.ship
    (mod / "ships.toml").write_text(f"[patch.ships.{ship}]\nhull = {hull}\n")
    return mod


def test_a_new_run_is_saved_at_once_with_a_backup(small_pack):
    with Session.begin("salt", name="first") as session:
        assert on_disk("first").voyage == session.voyage
        assert backup_of(run_path("first")).read_bytes() == run_path("first").read_bytes()
        assert session.view.locked == ("cork_keel",)


def test_a_foreseen_action_changes_nothing_and_counts_only_for_the_same_state():
    with opened() as session:
        before = session.voyage
        session.foresee(Dig(SAFE))
        assert session.voyage is before
        assert session.has_foreseen(Dig(SAFE))
        session.act(Flag(MINE))
        assert not session.has_foreseen(Dig(SAFE))
        session.act(Dig(SAFE))
        assert session.view.board.flags


def test_runs_without_a_seed_or_a_name_get_their_own(small_pack):
    with Session.begin() as one, Session.begin() as other, Session.begin("") as empty:
        assert run_names() == ["voyage-1", "voyage-2", "voyage-3"]
        assert one.view.seed != other.view.seed
        assert empty.view.seed == ""


@pytest.mark.parametrize(
    ("terms", "message"),
    [
        ({"name": "TAKEN"}, "already in use"),
        ({"name": "../out"}, "cannot be the name"),
        ({"ship": "cutter"}, "is locked"),
        ({"ship": "ark"}, "there is no ship"),
        ({"rank": 1}, "is locked"),
        ({"rank": -1}, "there is no rank"),
        ({"daily": True, "seed": "mine"}, "its own seed"),
    ],
)
def test_a_run_that_cannot_begin_leaves_nothing_behind(small_pack, terms, message):
    before = put_run("taken").read_bytes()
    with pytest.raises(BadInput, match=message):
        Session.begin(**terms)
    assert (run_names(), run_path("taken").read_bytes()) == (["taken"], before)


def test_what_the_profile_has_unlocked_can_be_sailed(small_pack):
    update_profile(lambda _: Profile(rank=1, unlocked=("ships.cutter", "relics.cork_keel")))
    with Session.begin(ship="cutter", rank=1) as session:
        assert (session.view.ship, session.view.rank, session.view.locked) == ("cutter", 1, ())


def test_the_daily_voyage_ignores_unlocks_and_mods(home):
    add_mod(home, hull=29)
    days = [datetime.now(UTC).date()]
    with Session.begin(daily=True) as session:
        days.append(datetime.now(UTC).date())
        assert session.view.seed in map(daily_seed, days)
        assert (session.view.content, session.view.locked) == (base_content(), ())


def test_todays_voyage_is_begun_once_and_then_continued():
    with Session.daily() as first:
        assert first.view.daily
    with Session.daily() as second:
        assert second.name == first.name or second.view.seed != first.view.seed  # Past midnight.


def test_a_run_goes_on_unchanged_after_its_mod_is_broken(home):
    add_mod(home, hull=29)
    with Session.begin(name="modded") as session:
        assert session.view.hull == 29
    add_mod(home, hull='"ruined"')
    told = []
    with Session.open("modded") as resumed, Session.begin() as fresh:
        fresh.listen(told.append)
        assert resumed.view.content.ships == session.view.content.ships
        assert fresh.view.hull != 29
    assert "is left out" in told[0]


def test_a_run_resumes_at_the_same_cell_and_a_cursor_move_is_no_action():
    with opened() as session:
        session.act(Flag(MINE))
        session.cursor = (2, 3)
    with Session.open() as resumed:
        assert (resumed.voyage, resumed.cursor) == (session.voyage, (2, 3))
        assert resumed.view.actions == 1


def test_the_cursor_starts_at_each_landing_and_is_gone_at_sea():
    with opened("chart") as session:
        session.cursor = (1, 1)
        assert session.cursor is None
        session.act(do.Travel(0))
        assert session.cursor == session.view.visit.landing
        session.act(do.Sail())
        assert session.cursor is None


def test_a_refused_action_changes_nothing():
    with opened() as session, pytest.raises(Refused):
        session.act(do.Mend())
    assert on_disk("run").voyage == session.voyage == voyage_in("island")


def test_an_unsaved_session_touches_no_file_and_earns_nothing(home):
    with Session.unsaved(voyage_in("boss")) as session:
        finish(session)
    assert (session.view.status, home.exists()) == ("won", False)


@contextmanager
def held_disk():
    """No write goes through until the event is set."""
    let_go, write = threading.Event(), session_module.write_atomically
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(session_module, "write_atomically", lambda *a: (let_go.wait(), write(*a)))
        try:
            yield let_go
        finally:
            let_go.set()


@pytest.mark.parametrize(
    ("phase", "action"),
    [
        ("island", lambda view: Dig(MINE)),
        ("port", lambda view: do.Buy(view.port.wares[0])),
        ("event", lambda view: do.Choose(0)),
    ],
    ids=["a hit", "a purchase", "a gamble"],
)
def test_what_a_player_might_undo_is_on_disk_before_it_is_shown(phase, action):
    with opened(phase) as session, held_disk() as let_go:
        threading.Timer(0.05, let_go.set).start()
        session.act(action(session.view))
        assert on_disk("run").voyage == session.voyage


def test_a_safe_dig_does_not_wait_for_the_disk_but_the_next_action_does():
    with opened(without_luck(voyage_in("island"))) as session, held_disk() as let_go:
        session.act(Dig(SAFE))
        assert on_disk("run").voyage.view.actions == 0
        threading.Timer(0.05, let_go.set).start()
        session.act(Flag(MINE))
        assert on_disk("run").voyage.view.actions >= 1


def test_a_win_names_no_rank_that_another_game_has_opened_meanwhile():
    with opened("boss") as session:
        update_profile(lambda profile: replace(profile, rank=1))
        finish(session)
        assert (session.profile.wins, session.rank_opened) == (1, None)


def test_a_win_pays_once_and_opens_a_rank():
    with opened("boss") as session:
        finish(session)
        assert (session.profile.pearls, session.rank_opened) == (14, 1)
    with Session.open("run") as again:
        assert (again.profile.pearls, again.rank_opened) == (14, None)
    with pytest.raises(BadInput, match="no run is in progress"):
        Session.open()


def test_two_runs_at_once_both_reach_the_profile():
    with opened("boss", "one") as one, opened("boss", "other") as other:
        finish(one)
        finish(other)
    assert (load_profile().pearls, load_profile().voyages) == (28, 2)


def test_things_met_reach_the_logbook_before_the_voyage_ends():
    with opened("chart") as session:
        session.act(do.Travel(0))
    assert "mines.mine" in load_profile().met
    assert "mines.mine" not in session.profile.met


def test_a_profile_damaged_during_play_is_not_overwritten_and_the_pearls_wait():
    update_profile(lambda profile: replace(profile, pearls=5))
    told = []
    with opened("boss") as session:
        session.listen(told.append)
        torn = tear(profile_path())
        finish(session)
    assert (profile_path().read_bytes(), "is damaged" in told[0]) == (torn, True)
    with pytest.raises(Damaged) as caught:
        load_profile()
    caught.value.repair()
    assert load_profile().pearls == 5 + 14


@contextmanager
def short_writes():
    """The system takes a file's first kilobyte, and refuses the rest."""
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1024, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def read_only_folder():
    """Permissions would not stop root, so the refusal is injected."""

    def guarded(path, mode="r", *more, **terms):
        if "w" in mode:
            raise OSError(errno.EROFS, os.strerror(errno.EROFS))
        return real(path, mode, *more, **terms)

    real = Path.open
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "open", guarded)
        yield


@pytest.mark.parametrize("fault", [refusing_disk, short_writes, read_only_folder])
def test_on_a_failing_disk_the_last_save_stays_the_player_is_told_and_play_goes_on(fault):
    told = []
    with opened() as session:
        session.listen(told.append)
        before = sorted(saves_folder().iterdir()), run_path("run").read_bytes()
        with fault():
            session.act(Dig(SAFE))
            session.act(Dig(MINE))
        assert (sorted(saves_folder().iterdir()), run_path("run").read_bytes()) == before
        assert [notice.partition(":")[0] for notice in told] == ["Could not save run.toml"]
        assert session.failure
        session.flush()
        assert on_disk("run").voyage == session.voyage
        assert (told[1:], session.failure) == (["Saving works again, and nothing was lost."], None)


def test_a_run_can_begin_where_no_folder_can_be_made(small_pack, home):
    home.write_text("a file stands where the folder should be")
    told = []
    with Session.begin() as session:
        session.listen(told.append)
        session.act(do.Travel(0))
    assert (session.view.phase, told[0][:14]) == (Phase.ISLAND, "Could not save")


def test_a_torn_save_is_kept_aside_once_and_its_backup_offered():
    with opened() as session:
        session.act(Dig(MINE))
    torn = tear(run_path("run"))
    for _ in range(2):
        with pytest.raises(Damaged, match="backup") as caught:
            Session.open()
    assert run_path("run").read_bytes() == torn
    caught.value.repair()
    with Session.open() as restored:
        assert restored.voyage == session.voyage
    assert [kept.read_bytes() for kept in saves_folder().glob("*.kept-*")] == [torn]


def test_a_second_damaged_save_does_not_overwrite_the_first():
    for nonsense in ("hull = -1", "hull = -2"):
        edit(put_run("run"), "hull = 8", nonsense)
        with pytest.raises(Damaged, match="hull: "):
            Session.open()
    delete_run("run")
    kept = sorted(saves_folder().glob("run*"))
    assert [path.name for path in kept] == ["run.toml.kept-1", "run.toml.kept-2"]
    assert "hull = -1" in kept[0].read_text("utf-8")


def test_a_damaged_save_is_not_replaced_while_no_copy_of_it_can_be_kept():
    torn = tear(put_run("run"))
    with refusing_disk():
        with pytest.raises(Damaged) as caught:
            Session.open()
        with pytest.raises(BadInput, match="cannot be restored"):
            caught.value.repair()
    assert run_path("run").read_bytes() == torn


def test_a_damaged_backup_is_not_offered():
    tear(put_run("run"))
    tear(backup_of(run_path("run")))
    with pytest.raises(Damaged, match="no usable backup") as caught:
        Session.open("run")
    assert caught.value.repair is None


def test_a_save_from_a_newer_version_is_refused_and_left_untouched():
    edit(put_run("run"), "format = 3", "format = 4")
    before = {path: path.read_bytes() for path in saves_folder().glob("run*")}
    with pytest.raises(TooNew, match="a newer version of Roguesweeper wrote"):
        Session.open()
    assert {path: path.read_bytes() for path in saves_folder().glob("run*")} == before


def test_a_run_being_played_can_be_neither_opened_nor_deleted():
    with opened() as session:
        for second_copy in (Session.open, delete_run):
            with pytest.raises(InUse, match="'run' is already in use"):
                second_copy("run")
    with pytest.raises(Refused, match="closed"):
        session.act(Flag(MINE))


def playing_process(then):
    script = (
        "from roguesweeper.session import Session; from roguesweeper.engine.actions import Flag\n"
        f"session = Session.open(); session.act(Flag({MINE})); session.cursor = (3, 3)\n{then}"
    )
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([sys.executable, "-c", script], **pipes)


def test_a_kill_leaves_no_stale_lock_and_no_litter():
    put_run("run")
    with playing_process("session.flush(); print(flush=True); input()") as game:
        game.stdout.readline()
        with pytest.raises(InUse):
            Session.open()
        game.kill()
    draft = saves_folder() / ".run.toml.123-4.tmp"
    draft.write_text("format = 1\nid = ")
    with Session.open() as session:
        assert (session.view.actions, draft.exists()) == (1, False)


def test_a_crash_loses_nothing_not_even_the_cursor():
    put_run("run")
    with playing_process("1 / 0") as game:
        assert b"ZeroDivisionError" in game.communicate()[1]
    assert (on_disk("run").voyage.view.actions, on_disk("run").cursor) == (1, (3, 3))


def test_a_latest_run_that_is_past_repair_does_not_hide_the_one_before():
    put_run("good")
    junk = put_run("junk", hours=1)
    tear(junk)
    backup_of(junk).unlink()
    with Session.open() as session:
        heard = []
        session.listen(heard.append)
    assert session.name == "good"
    assert "junk.toml is damaged" in heard[0]
