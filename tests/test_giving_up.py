"""Neither deleting a run nor opening a second copy of it gets round a loss."""

import shutil
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from roguesweeper import session as sessions
from roguesweeper.campaign.mode import Mode
from roguesweeper.engine.errors import BadInput
from roguesweeper.session import Session
from roguesweeper.storage.locks import InUse
from roguesweeper.storage.profiles import load_profile, update_profile
from roguesweeper.storage.runs import run_names, run_path
from roguesweeper.storage.saves import delete_run, deletion_warning
from tests.saved_runs import put_run, tear, use_small_pack, voyage_in
from tests.voyages import changed


@pytest.fixture
def streak_of_two():
    update_profile(lambda profile: replace(profile, streak=2, best_streak=2))


@pytest.fixture
def today(monkeypatch):
    """The seed of a day that does not end in mid-test."""

    class Clock(datetime):
        @classmethod
        def now(cls, zone):
            return datetime(2030, 1, 2, tzinfo=UTC)

    use_small_pack(monkeypatch)
    monkeypatch.setattr(sessions, "datetime", Clock)
    return "daily-2030-01-02"


@pytest.mark.parametrize(
    ("fields", "streak"),
    [
        ({"actions": 1}, 0),
        ({"actions": 0}, 2),
        ({"actions": 1, "mode": Mode(short=True)}, 2),
        ({"actions": 1, "mode": Mode(practice=True)}, 2),
    ],
)
def test_deleting_a_begun_full_voyage_ends_the_streak(streak_of_two, fields, streak):
    put_run("run", changed(voyage_in("island"), **fields))
    assert deletion_warning("run") == ("" if streak else "That ends your streak of 2 wins.")
    delete_run("run")
    assert (load_profile().streak, load_profile().best_streak) == (streak, 2)


def test_a_run_is_given_up_with_its_last_copy_even_if_that_is_damaged(streak_of_two):
    shutil.copy(put_run("run", changed(voyage_in("island"), actions=1)), run_path("copy"))
    delete_run("copy")
    assert load_profile().streak == 2
    tear(run_path("run"))
    delete_run("run")
    assert load_profile().streak == 0


@pytest.mark.parametrize("as_daily", [True, False])
def test_the_daily_attempt_is_continued_and_practice_waits_for_its_end(today, as_daily):
    terms = {"daily": True} if as_daily else {"seed": today}
    with Session.begin(name="mine", **terms) as first:
        first.flush()
        with pytest.raises(InUse):
            Session.begin(daily=True)
    for again in (Session.daily, lambda: Session.begin(daily=True)):
        with again() as session:
            assert (session.id, session.view.mode.practice) == (first.id, False)
    with pytest.raises(BadInput, match="'mine' is your attempt"):
        Session.begin(today)
    assert run_names() == ["mine"]
    delete_run("mine")
    with Session.begin(daily=True) as practice:
        assert practice.view.mode.practice
