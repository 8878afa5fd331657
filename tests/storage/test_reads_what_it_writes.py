"""The game reads every file that it writes, whatever the clock, the seed and the names."""

import os
import time
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from hypothesis import example, given, reject, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.profile import Profile
from roguesweeper.classic.records import Record
from roguesweeper.engine.errors import BadInput
from roguesweeper.packs.models.gear import Ship
from roguesweeper.session import Session
from roguesweeper.storage.classic import ClassicStore
from roguesweeper.storage.names import check_name
from roguesweeper.storage.profiles import load_profile, profile_text, read_profile
from roguesweeper.storage.review_format import Filed, log_bytes, read_log
from roguesweeper.storage.reviews import find_voyage
from roguesweeper.storage.runs import latest_run, read_heading, run_path
from roguesweeper.storage.saves import local_time
from roguesweeper.storage.settings import Settings, load_settings, save_settings
from roguesweeper.storage.snapshot.reading import read_snapshot
from roguesweeper.storage.snapshot.writing import save_text
from tests.cli.shell import run
from tests.reviews import log_after
from tests.saved_runs import NOON, snapshot, use_small_pack, voyage_in
from tests.storage.test_classic_store import BEGINNER, begun
from tests.voyages import careful_action, changed

ODD_CLOCKS = [
    datetime(*day, tzinfo=UTC)
    for day in [(1, 1, 1), (1969, 12, 31), (1970, 1, 1), (3001, 6, 1), (9999, 12, 31, 23, 59, 59)]
]
ODD_TEXTS = [
    *("", "\udcff", "\ude00\ud83d", "\0\x1b[2J\x7f\x85", "\r\n", "\u2028\ufeff\uffff\u202e"),
    *("%u0041", "%", '"""', "'", "\\", "\n[end]\n", "\n[content.x]\n", "e\u0301", "\u0958", "🌊"),
]
clocks = st.sampled_from(ODD_CLOCKS) | st.datetimes(timezones=st.just(UTC))
texts = st.lists(st.sampled_from(ODD_TEXTS) | st.text(st.characters(), max_size=4), max_size=5).map(
    "".join
)


def own_folder(monkeypatch, tmp_path_factory):
    """A fixture is shared by all the examples of a property, so each takes a fresh folder."""
    monkeypatch.setenv("ROGUESWEEPER_HOME", str(tmp_path_factory.mktemp("home")))


@given(clocks, texts)
def test_a_save(now, seed):
    saved = replace(snapshot(changed(voyage_in("island"), seed=seed)), saved=now)
    assert read_snapshot(save_text(saved).encode()) == saved


@given(clocks, texts)
def test_a_profile(now, seed):
    profile = Profile().recording("0" * 16, changed(voyage_in("won"), seed=seed).view, now)
    assert read_profile(profile_text(profile).encode()) == profile


@given(texts, texts)
def test_a_review_log(name, seed):
    filed = Filed(name, seed, log_after(do.Sail()))
    assert read_log(log_bytes(filed)) == filed


def test_a_review_log_with_a_score_past_the_most_that_it_holds():
    log = log_after(do.Sail())
    log = replace(log, parting=log.parting._replace(score=10**400))
    assert read_log(log_bytes(Filed("run", "seed", log))).log.parting.score == 10**320 - 1


@given(st.text(st.characters(exclude_categories=["C"]), min_size=1, max_size=24))
@example("\u0958" * 24)
def test_any_name_that_a_mod_may_give(name):
    won = voyage_in("won")
    content, ship_id = won.view.content, won.view.ship
    try:
        ship = Ship.model_validate(dict(content.ships[ship_id]) | {"name": name})
    except ValidationError:
        reject()
    content = content.model_copy(update={"ships": content.ships | {ship_id: ship}})
    saved = snapshot(changed(won, content=content))
    assert read_snapshot(save_text(saved).encode()) == saved
    profile = Profile().recording(saved.id, saved.voyage.view, NOON)
    assert read_profile(profile_text(profile).encode()) == profile


@settings(max_examples=15)
@given(now=clocks, seed=texts)
def test_classic(tmp_path_factory, now, seed):
    game, record = begun(seed), Record(BEGINNER, 21500, 14, now.date())
    with pytest.MonkeyPatch.context() as patch:
        own_folder(patch, tmp_path_factory)
        with closing(ClassicStore(pytest.fail)) as store:
            store.keep(game)
            store.add(record)
        with closing(ClassicStore(pytest.fail)) as store:
            assert (store.game_on(BEGINNER, seed), store.file.records) == (game, (record,))


@settings(max_examples=15)
@given(keys=st.lists(st.text(st.characters(exclude_categories=["Cs"])), max_size=3))
@example(keys=["\0", "\x1b", "\r\n", '"', "\\", "\ufeff"])
def test_settings(tmp_path_factory, keys):
    """A terminal's input is decoded with replacement, so no key is a lone surrogate."""
    chosen = Settings(keys={"flag": tuple(keys), "clock": tuple(keys)})
    with pytest.MonkeyPatch.context() as patch:
        own_folder(patch, tmp_path_factory)
        save_settings(Settings(), chosen)
        assert load_settings() == (chosen, [])


@pytest.mark.parametrize("now", ODD_CLOCKS, ids=lambda now: str(now.year))
def test_a_whole_run_under_a_wrong_clock(now, monkeypatch, capsys):
    class Clock(datetime):
        @classmethod
        def now(cls, tz=None):
            return now

    name, seed = "Ñandú 🌊 %u0041", "".join(ODD_TEXTS)
    use_small_pack(monkeypatch)
    with monkeypatch.context() as patch:
        patch.setattr("roguesweeper.session.datetime", Clock)
        Session.begin(seed, name=name).close()
        assert latest_run() == name
        with Session.open() as session:
            while not session.past:
                session.act(do.Sail() if session.view.visit else careful_action(session.view))
    assert [(past.ended, past.seed) for past in load_profile().history] == [(now, seed)]
    assert find_voyage(name).boards
    assert read_heading(run_path(name)).saved == now.timestamp()
    (listed,) = run(capsys, "saves list --json").objects
    assert (listed["status"], listed["seed"]) == ("sunk", seed)


@pytest.mark.parametrize("name", [*ODD_TEXTS, "a" * 64, "🌊" * 40])
def test_a_runs_name_is_refused_at_once_or_opens_again(name, monkeypatch):
    use_small_pack(monkeypatch)
    try:
        check_name(name)
    except BadInput:
        with pytest.raises(BadInput, match="cannot be the name"):
            Session.begin("salt", name=name)
    else:
        Session.begin("salt", name=name).close()
        with Session.open(name) as session:
            assert session.view.seed == "salt"


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the time zone cannot be set")
@pytest.mark.parametrize("zone", ["EAST-14", "WEST+12"])
def test_any_time_can_be_shown_in_any_zone(zone):
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(os.environ, "TZ", zone)
        time.tzset()
        moments = [-1e18, *(now.timestamp() for now in ODD_CLOCKS), 1e18]
        years = [int(local_time(moment)[:4]) for moment in moments]
    time.tzset()
    assert years == pytest.approx([1, 1, 1969, 1970, 3001, 9999, 9999], abs=1)
