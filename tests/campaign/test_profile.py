from dataclasses import replace
from datetime import date

import pytest

from roguesweeper.campaign.daily import daily_seed
from roguesweeper.campaign.profile import HISTORY_LENGTH, Profile
from roguesweeper.campaign.record import Total, Waypoint
from roguesweeper.campaign.result_text import hull_line, share_text
from roguesweeper.engine.errors import BadInput, Refused
from tests.saved_runs import NOON, voyage_in
from tests.voyages import changed, small_content


def after(*endings, profile=None):
    profile = profile or Profile()
    for number, ending in enumerate(endings):
        profile = profile.recording(f"run {number}", voyage_in(ending).view, NOON)
    return profile


def test_every_voyage_earns_pearls_and_only_a_win_opens_a_rank():
    assert (after("sunk").pearls, after("sunk").rank) == (2, 0)
    assert (after("won").pearls, after("won").rank) == (2 + 1 + 3 + 8, 1)


def test_a_win_at_the_top_rank_opens_no_rank_beyond_it():
    top = changed(voyage_in("won"), rank=1).view
    assert Profile(rank=1).recording("run", top, NOON).rank == 1


def test_a_run_is_paid_once_and_not_before_it_is_over():
    assert after("won", profile=after("won")) == after("won")
    assert replace(after("island"), last_opening=()) == Profile(met=("tools.powder",))


def test_the_logbook_counts_every_voyage_but_keeps_only_the_latest_in_full():
    profile = after("won", "won", *["sunk"] * HISTORY_LENGTH, "won")
    assert (profile.voyages, profile.wins) == (HISTORY_LENGTH + 3, 3)
    assert (profile.streak, profile.best_streak, profile.totals["bosses"]) == (1, 2, 3)
    assert [past.won for past in profile.history] == [False] * (HISTORY_LENGTH - 1) + [True]


def test_the_harbour_trades_pearls_for_a_ship_once():
    content = small_content()
    profile = Profile(pearls=30).buying(content, "ships", "cutter")
    assert (profile.pearls, profile.locked(content, "ships")) == (18, [])
    with pytest.raises(Refused, match="already have"):
        profile.buying(content, "ships", "cutter")


def test_the_harbour_gives_no_credit():
    with pytest.raises(Refused, match="costs 10 pearls, and you have 9"):
        Profile(pearls=9).buying(small_content(), "relics", "cork_keel")


def test_a_locked_ship_or_rank_says_how_to_open_it():
    with pytest.raises(BadInput, match="'cutter' is locked; the harbour asks 12 pearls"):
        Profile().check_open(small_content(), "cutter", 0)
    with pytest.raises(BadInput, match="rank 1 is locked; win a voyage at rank 0"):
        Profile().check_open(small_content(), None, 1)


def test_the_default_ship_is_free_whatever_a_mod_asks_for_it():
    content = small_content('[ships.sloop]\nname = "Sloop"\npearls = 99')
    assert Profile().locked(content, "ships") == ["cutter"]


def test_the_daily_seed_is_the_date():
    assert daily_seed(date(2026, 3, 4)) == "daily-2026-03-04"


def test_the_text_to_share_has_the_result_and_the_seed():
    won = voyage_in("won")
    record = replace(won.view.record, totals={Total.ISLANDS: 5, Total.GOALS: 4})
    assert share_text(changed(won, seed="salt\x1b", record=record).view).splitlines() == [
        "Roguesweeper: won",
        "Score 12; best island 12",
        "Sloop, rank 0: 5 islands, 0 insights and 0 hits",
        "Hull █",
        "Seed: salt\\u001B",
    ]


def test_the_hull_line_has_a_bar_a_stop_and_a_gap_between_seas():
    stops = ((0, 8), (0, 4), (1, 1), (1, 0))
    assert hull_line(tuple(Waypoint(sea, 0, hull, 0) for sea, hull in stops)) == "█▄ ▁✗"
