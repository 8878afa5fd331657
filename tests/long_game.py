"""The small pack with two tiny scored seas, a challenge, an assist and a deed."""

import tomllib
from functools import cache

from roguesweeper.campaign.mode import USUAL
from roguesweeper.campaign.setting_out import set_out
from roguesweeper.campaign.state import Phase, Status
from roguesweeper.packs.models.content import Content
from tests.voyages import SMALL_PACK, play_until

_MORE = """
[voyage]
seas = ["shallows", "shallows"]
open_sea = 3

[seas.shallows]
name = "The Shallows"
quota = 100
steps = [["island"]]

[ships.skiff]
name = "Skiff"
unlock = { deed = "bosses", at_least = 2 }

[challenges.kegs]
name = "Kegs"
ship = "cutter"
rank = 1
relics = ["holystone"]
mines = ["keg"]
pearls = 7
modifiers = [{ stat = "max_hull", add = 3 }]

[assists.eyes]
name = "Eyes"
shows_insights = true
"""
_SPECK = {"seas": ["shallows"], "width": 8, "height": 7, "goal": "crossing", "score": 20}


@cache
def long_content():
    tables = tomllib.loads(SMALL_PACK.read_text("utf-8"))
    for table, entries in tomllib.loads(_MORE).items():
        tables[table] = tables.get(table, {}) | entries
    tables["islands"] = {"speck": {"name": "Speck", **_SPECK}}
    tables["bosses"] = {"big_speck": {"name": "Big Speck", **_SPECK}}
    return Content.model_validate(tables)


@cache
def scored_content():
    """The small pack's own sea, three times over, with scores and quotas."""
    tables = tomllib.loads(SMALL_PACK.read_text("utf-8"))
    tables["voyage"] |= {"seas": ["shallows"] * 3}
    tables["voyage"]["stats"] |= {"slot_price": 50}
    tables["seas"]["shallows"] |= {"quota": 150, "quota_rise": 20}
    for island in (*tables["islands"].values(), *tables["bosses"].values()):
        island["score"] = 500
    return Content.model_validate(tables)


@cache
def won(mode=USUAL):
    voyage = play_until(set_out(long_content(), "gull", mode=mode), Phase.ENDED)
    assert voyage.view.status is Status.WON
    return voyage
