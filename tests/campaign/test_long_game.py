"""Challenges, short voyages, assists, deeds, the daily voyage and the open sea."""

from dataclasses import replace
from functools import cache
from itertools import count, pairwise

import pytest
from pydantic import ValidationError

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.ashore.costs import hit_cost
from roguesweeper.campaign.ashore.scoring import pointed_out, waiting
from roguesweeper.campaign.mode import Mode
from roguesweeper.campaign.open_sea import MOST_SEAS, can_sail_on
from roguesweeper.campaign.pearls import pearls_earned
from roguesweeper.campaign.profile import SHELVES, Profile, ShipBest
from roguesweeper.campaign.quotas import quota_of
from roguesweeper.campaign.record import Total
from roguesweeper.campaign.result_text import share_text
from roguesweeper.campaign.setting_out import opening, set_out
from roguesweeper.campaign.state import Phase, Status
from roguesweeper.campaign.trial import find_subject, trial
from roguesweeper.campaign.voyage import apply
from roguesweeper.engine.errors import BadInput, Refused
from roguesweeper.packs.library import base_content
from roguesweeper.packs.models.places import StopKind
from roguesweeper.packs.models.unlocks import Achievement, Unlock
from roguesweeper.session import Session
from roguesweeper.storage.mods import player_packs
from roguesweeper.storage.profiles import (
    load_profile,
    profile_text,
    read_profile,
    update_profile,
)
from roguesweeper.storage.saves import delete_run
from tests.long_game import long_content, scored_content, won
from tests.modding import install, problems
from tests.released import released_content
from tests.saved_runs import NOON, on_disk, put_run, use_small_pack, voyage_in
from tests.saving import reloaded, text_of
from tests.vocabulary.scored import scored
from tests.voyages import careful_action, changed, play, play_until, small_content

RUN, OTHER = "0" * 16, "1" * 16
DAY = "daily-2026-03-14"


def paid(*voyages):
    profile = Profile()
    for number, voyage in enumerate(voyages):
        profile = profile.recording(str(number) * 16, voyage.view, NOON)
    assert read_profile(profile_text(profile).encode()) == profile
    return profile


@cache
def lost_in_the_open_sea():
    return play_until(apply(won(), do.SailOn())[0], Phase.ENDED)


def test_a_challenge_sets_the_ship_the_gear_the_rank_and_the_twist():
    voyage = set_out(long_content(), "gull", mode=Mode("kegs"))
    view = reloaded(voyage).view
    assert (view.ship, view.rank, view.relics, view.tools) == ("cutter", 1, ("holystone",), {})
    stops = [stop for chart in view.charts for step in chart for stop in step]
    assert {stop.mines for stop in stops if stop.kind is StopKind.ISLAND} == {("keg",)}
    assert view.hull == long_content().ships["cutter"].hull + 3


def test_a_challenge_pays_its_prize_once_and_opens_no_rank():
    beaten = won(Mode("kegs"))
    profile = paid(beaten, beaten)
    assert [past.pearls - pearls_earned(beaten.view) for past in profile.history] == [7, 0]
    assert (profile.challenges, profile.rank) == ({"kegs": beaten.view.record.score}, 0)
    assert share_text(beaten.view).startswith("Roguesweeper challenge, Kegs: won")


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"mode": Mode("eggs")}, "no challenge 'eggs'; the challenges are kegs"),
        ({"mode": Mode(assists=("luck",))}, "no assist 'luck'"),
        ({"mode": Mode("kegs"), "rank": 1}, "its own ship, rank"),
    ],
)
def test_terms_that_cannot_be_sailed_are_named(terms, cause):
    with pytest.raises(BadInput, match=cause):
        set_out(long_content(), "gull", **terms)


@pytest.mark.parametrize("challenge", base_content().challenges)
def test_each_base_challenge_can_be_tried_with_its_own_gear(challenge):
    content = base_content()
    view = trial(content, [find_subject(content, f"challenge:{challenge}")], "gull").view
    assert view.visit
    assert (view.mode.challenge, view.relics) == (challenge, content.challenges[challenge].relics)


def test_a_released_mod_may_remove_what_a_challenge_uses():
    install("m", "[remove.ships.clipper]\n[remove.tools.spyglass]\n[remove.relics.clogs]", format=1)
    assert problems() == []
    assert "clipper" not in player_packs().content.ships


def test_a_short_voyage_is_the_first_sea_and_pays_its_share_of_a_win():
    short, full = won(Mode(short=True)), won()
    assert short.view.charts == full.view.charts[:1]
    assert (pearls_earned(short.view), pearls_earned(full.view)) == (2 + 2 + 3 + 4, 2 + 4 + 6 + 8)
    assert (paid(short).rank, paid(full).rank) == (0, 1)
    assert not can_sail_on(short.view)


def test_assists_help_are_named_and_lock_nothing_away():
    helped = Mode(assists=tuple(base_content().assists))
    plain, eased = (
        play(set_out(base_content(), "gull", mode=mode), do.Travel(0))[0].view
        for mode in (Mode(), helped)
    )
    assert eased.board == plain.board
    assert eased.visit.tide == pytest.approx(1.5 * plain.visit.tide, abs=0.5)
    assert [hit_cost(view, (0, 0), "mine").hull for view in (plain, eased)] == [1, 0]
    voyage = won(Mode(assists=("eyes",)))
    assert "Assists: Eyes" in share_text(voyage.view)
    assert replace(paid(voyage), history=()) == replace(paid(won()), history=())


def test_an_assist_points_at_open_clues_exactly_while_an_insight_waits():
    voyage = set_out(base_content(), "gull", mode=Mode(assists=("insights",)))
    voyage, seen = play(voyage, do.Travel(0))[0], set()
    while voyage.view.phase is Phase.ISLAND:
        clues = pointed_out(voyage.view)
        assert bool(clues) == any(waiting(voyage.view))
        assert not clues & voyage.view.board.hidden
        seen.add(bool(clues))
        voyage, _ = apply(voyage, careful_action(voyage.view))
    assert True in seen
    assert not pointed_out(scored().view)


def test_a_deed_opens_an_entry_and_the_voyage_that_did_it_says_so():
    content, profile = long_content(), paid(won(Mode(short=True)), won())
    assert [past.opened for past in profile.history] == [(), ("Skiff",)]
    assert "ships.skiff" in profile.unlocked
    assert (
        Profile(totals={"bosses": 1}).ways_to(content, "ships", "skiff")
        == "beat 2 bosses (1 so far)"
    )
    with pytest.raises(Refused, match="not for sale"):
        Profile(pearls=99).buying(content, "ships", "skiff")


def test_the_first_boss_of_the_base_game_opens_a_ship():
    before, after = Profile(), Profile(totals={Total.BOSSES: 1})
    assert {*before.locked(base_content(), "ships")} - {*after.locked(base_content(), "ships")}


def test_nothing_that_the_first_release_gave_freely_is_locked():
    tables = released_content("1.0.0")
    for shelf in SHELVES:
        for entry, fields in tables.get(shelf, {}).items():
            assert fields.get("pearls") or Profile().has(base_content(), shelf, entry), entry


@pytest.mark.parametrize("deed", Achievement)
def test_every_deed_has_words_and_a_count(deed):
    counts = dict.fromkeys(
        ("wins", "rank", "best_score", "best_island_score", "best_reach", "best_chain"), 2
    )
    profile = Profile(totals=dict.fromkeys(Total, 2), challenges={"a": 1, "b": 1}, **counts)
    unlock = Unlock.model_validate({"deed": deed, "at_least": 3})
    assert ("3" in unlock.describe(), "(" in unlock.describe(), profile.progress(unlock)) == (
        True,
        False,
        2,
    )


def test_only_insights_have_a_pattern():
    assert (
        Unlock.model_validate({"deed": "insights", "pattern": "1-2-1", "at_least": 5}).describe()
        == "find the 1-2-1 5 times"
    )
    with pytest.raises(ValidationError, match="a pattern goes only with"):
        Unlock.model_validate({"deed": "wins", "pattern": "1-1"})


def test_each_ships_best_outlasts_the_logbook():
    high = changed(won(), rank=1)
    profile = paid(high, won(), voyage_in("sunk"))
    best = ShipBest(high.view.record.score, 1)
    assert replace(profile, history=()).best_with("sloop") == best


def test_two_voyages_running_open_with_other_islands_but_a_seed_is_kept(monkeypatch):
    keys = (f'[islands.key_{n}]\nname = "Key"\nseas = ["shallows"]\ngoal = "hunt"' for n in "ab")
    use_small_pack(monkeypatch, content=small_content("\n".join(keys)))
    monkeypatch.setattr("roguesweeper.session._new_seed", map(str, count()).__next__)
    openings = []
    for seed in (*[None] * 5, "gull", "gull"):
        with Session.begin(seed) as session:
            openings.append({*opening(session.view.charts)})
    assert not any(one & other for one, other in pairwise(openings[:5]))
    assert openings[-1] == openings[-2]


def test_only_the_first_daily_attempt_counts_even_if_it_ends_last():
    end = changed(won(), daily=True, seed=DAY).view
    begun = replace(end, status=Status.SAILING)
    second = Profile().recording(RUN, begun, NOON).recording(OTHER, end, NOON)
    assert (second.pearls, second.rank, second.voyages, second.best_score) == (0, 0, 0, 0)
    assert share_text(second.history[0]).startswith("Roguesweeper daily 2026-03-14 (practice)")
    assert second.recording(RUN, end, NOON).pearls == pearls_earned(end)


def test_a_daily_that_is_deleted_and_begun_again_is_practice():
    with Session.daily() as first:
        assert not first.view.mode.practice
    delete_run(first.name)
    with Session.daily() as second:
        notices = []
        second.listen(notices.append)
    assert on_disk(second.name).voyage.view.mode.practice
    assert "This is practice" in notices[0]


def test_the_shared_daily_has_the_date_the_score_and_marks_and_spoils_nothing():
    view = changed(won(), daily=True, seed=DAY).view
    results = zip(view.record.islands, (200, 100, 99, 150), strict=True)
    islands = tuple(replace(island, score=score, quota=100) for island, score in results)
    text = share_text(replace(view, record=replace(view.record, islands=islands)))
    assert text.splitlines()[:3] == [
        "Roguesweeper daily 2026-03-14: won",
        "Score 549; best island 200",
        "Islands ★● ○●",
    ]
    assert len(text.splitlines()) == 4
    assert not any(island.name in text for island in islands)


def test_the_open_seas_quotas_grow_ever_faster_until_the_boat_sinks():
    view = apply(won(), do.SailOn())[0].view
    bosses = [quota_of(replace(view, sea=sea, altered_chart=None), 1, 0) for sea in range(1, 5)]
    assert [round(after / before) for before, after in pairwise(bosses)] == [3, 6, 12]
    assert lost_in_the_open_sea().view.status is Status.SUNK
    assert reloaded(lost_in_the_open_sea()) == lost_in_the_open_sea()


@pytest.mark.parametrize(("rank", "quota"), [(0, 750), (1, 830), (3, 1000)])
def test_a_quota_grows_with_each_rank_and_keeps_two_digits(rank, quota):
    content = scored_content()
    seas = {"shallows": content.seas["shallows"].model_copy(update={"quota_per_rank": 10})}
    view = set_out(content.model_copy(update={"seas": seas}), "gull").view
    assert quota_of(replace(view, rank=rank), 0, 0) == quota


def test_only_a_won_voyage_sails_on_and_only_once():
    edge = changed(lost_in_the_open_sea(), status=Status.WON)
    for voyage in (voyage_in("sunk"), voyage_in("won"), voyage_in("chart"), edge):
        with pytest.raises(Refused):
            apply(voyage, do.SailOn())


def test_the_win_is_paid_once_whatever_the_open_sea_does():
    at_home, lost = paid(won()), lost_in_the_open_sea().view
    reach = len(lost.record.islands) - len(won().view.record.islands) - 1
    after = at_home.recording(RUN, lost, NOON)
    assert after == replace(
        at_home,
        met=after.met,
        best_reach=reach,
        history=(replace(at_home.history[0], reach=reach),),
    )
    assert reach > 0
    assert after.recording(RUN, lost, NOON) == after
    never_paid = paid(lost_in_the_open_sea())
    assert (never_paid.pearls, never_paid.rank, never_paid.best_score) == (
        at_home.pearls,
        1,
        at_home.best_score,
    )


def test_the_open_sea_is_saved_and_its_reach_recorded_as_it_goes():
    put_run("far", won())
    with Session.open("far") as session:
        pearls = session.profile.pearls
        session.act(do.SailOn())
        while len(session.view.record.islands) == len(won().view.record.islands):
            session.act(careful_action(session.view))
    assert on_disk("far").voyage == session.voyage
    assert (load_profile().pearls, load_profile().best_reach) == (pearls, 1)


def test_the_charts_of_the_whole_open_sea_keep_a_save_small():
    voyage = set_out(base_content(), "gull")
    at_home = changed(voyage, status=Status.WON, sea=len(voyage.view.charts) - 1)
    onward = apply(at_home, do.SailOn())[0]
    assert len(onward.view.charts) == len(voyage.view.charts) + MOST_SEAS
    assert len(text_of(onward)) - len(text_of(voyage)) < 30_000


def test_assists_that_are_switched_on_come_along_unless_others_are_given():
    update_profile(lambda profile: profile.switching("tide").switching("gone"))
    for given, expected in ((None, ("tide",)), ([], ()), (["hits", "hits"], ("hits",))):
        with Session.begin(assists=given) as session:
            assert on_disk(session.name).voyage.view.mode.assists == expected
