"""A player with a past, in the small pack."""

from dataclasses import replace
from datetime import datetime

from roguesweeper.campaign.profile import Profile
from roguesweeper.campaign.record import Record, Total, Waypoint
from tests.saved_runs import voyage_in
from tests.voyages import changed

SIZES = {"snug": (80, 24), "roomy": (120, 40)}


def local_noon(day):
    """The screens show local time, so this reads the same in every time zone."""
    return datetime(2026, 3, day, 12).astimezone()


def veteran(pearls=11):
    stops = ((8, 31), (7, 58), (7, 12), (4, 40), (6, 20), (5, 77))
    record = Record(
        tuple(Waypoint(0, 0, hull, coins) for hull, coins in stops),
        {Total.ISLANDS: 4, Total.GOALS: 4, Total.BOSSES: 1, Total.DIGS: 131, Total.HITS: 2},
        ("mines.mine", "mines.keg", "rules.fog", "relics.holystone", "tools.powder"),
    )
    won = changed(voyage_in("won"), seed="[/x] salt", record=record, relics=("holystone",))
    profile = Profile().recording("0" * 16, voyage_in("sunk").view, local_noon(13))
    return replace(profile.recording("1" * 16, won.view, local_noon(14)), pearls=pearls)
