"""Whatever the game writes, it can read."""

import re
from contextlib import suppress
from dataclasses import replace

import pytest

from roguesweeper.campaign.profile import Profile
from roguesweeper.campaign.state import Phase
from roguesweeper.campaign.voyage import apply, start
from roguesweeper.engine.errors import BadInput
from roguesweeper.storage.profiles import profile_text, read_profile
from roguesweeper.storage.snapshot.reading import read_snapshot
from tests.saved_runs import NOON, voyage_in
from tests.saving import reloaded, text_of
from tests.voyages import careful_action, changed, play_until, small_content

_NUMBER = re.compile(r'(?<== )(\d+|"\d+")$', re.MULTILINE)


def with_each_number_at_its_most(text, read):
    """What each edit of one number reads as, if it is accepted."""
    for match in _NUMBER.finditer(text.partition("\n[pool]")[0]):
        quoted = match[0].startswith('"')
        for most in [f'"{"9" * 320}"'] if quoted else ["1000000000000000", "999999"]:
            with suppress(BadInput):
                yield read(f"{text[: match.start()]}{most}{text[match.end() :]}".encode())
                break


@pytest.mark.parametrize("phase", [Phase.CHART, Phase.ISLAND])
def test_a_run_with_any_number_at_its_most_is_played_on_and_still_opens(phase):
    voyage = start(small_content(), "bounds")
    voyage = play_until(play_until(play_until(voyage, Phase.ISLAND), Phase.CHART), phase)
    edited = list(with_each_number_at_its_most(text_of(voyage), read_snapshot))
    assert len(edited) > 15
    for saved in edited:
        voyage = saved.voyage
        for _ in range(3):
            voyage = apply(voyage, careful_action(voyage.view))[0]
        assert reloaded(voyage).view.phase is voyage.view.phase


def test_a_profile_with_any_number_at_its_most_records_a_voyage_and_still_opens():
    won = voyage_in("won").view
    text = profile_text(Profile().recording("0" * 16, won, NOON))
    edited = list(with_each_number_at_its_most(text, read_profile))
    assert len(edited) > 15
    for profile in edited:
        later = profile.recording("1" * 16, won, NOON)
        assert len(read_profile(profile_text(later).encode()).history) == 2


def test_a_voyages_score_that_outgrows_the_profile_stops_at_its_end():
    won = voyage_in("won")
    islands = tuple(replace(it, score=10**320 - 1) for it in won.view.record.islands)
    view = changed(won, record=replace(won.view.record, islands=islands)).view
    text = profile_text(Profile().recording("0" * 16, view, NOON))
    assert read_profile(text.encode()).best_score == 10**320 - 1
