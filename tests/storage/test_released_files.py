"""What versions 1.0.0 and 1.1.0 stored of the real game opens whole, and goes on."""

import json
import tomllib
from copy import deepcopy

import pytest

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.ashore.departure import departure, tally_now
from roguesweeper.campaign.state import Phase
from roguesweeper.campaign.voyage import apply
from roguesweeper.engine.errors import BadInput
from roguesweeper.packs.library import base_content
from roguesweeper.review.analysis import analyse
from roguesweeper.review.remarks import remark_on
from roguesweeper.simulation.captains import EXPERT, STYLES, Captain
from roguesweeper.storage import migrations
from roguesweeper.storage.documents import upgraded
from roguesweeper.storage.profiles import profile_text, read_profile
from roguesweeper.storage.review_format import read_log
from roguesweeper.storage.snapshot.reading import read_snapshot
from roguesweeper.storage.snapshot.writing import save_text
from tests.released import FACTS, FORMATS, RELEASED, released_content, released_file

OWED = 3
"""On sailing from its `bounty` save, version 1.0.0 pays for one eel, whose own bounty is this."""
GONE = {"format", "end", "tutorial_done"}
SAVES = [(version, name) for version in FORMATS for name in FACTS[version] if name != "profile"]


def voyage_of(version, name):
    return read_snapshot(released_file(version, name)).voyage


def as_json(value):
    return json.loads(json.dumps(value))


@pytest.mark.parametrize(("version", "name"), SAVES)
def test_a_run_opens_as_it_was_left(version, name):
    snapshot = read_snapshot(released_file(version, name))
    view, visit = snapshot.voyage.view, snapshot.voyage.view.visit
    plain = ("phase", "status", "sea", "path", "hull", "coins", "actions", "relics", "tools")
    expected = FACTS[version][name]
    found = {field: getattr(view, field) for field in plain} | {
        "cursor": snapshot.cursor,
        "board": view.board and view.board.rows(),
        "tide": visit and visit.tide,
        "chests": visit and [(chest.worth, chest.fate) for chest in visit.chests],
        "totals": view.record.totals,
        "past_scores": [island.score for island in view.record.islands],
        # An island that had no score may start with the bounty that it owed.
        "score": expected["score"] and visit.score.total,
    }
    assert as_json(found) == expected
    assert read_snapshot(save_text(snapshot).encode()) == snapshot


@pytest.mark.parametrize(("version", "name"), [("1.0.0", "bounty"), ("1.1.0", "stage")])
def test_a_run_goes_on_to_its_end_and_is_scored(version, name):
    voyage, captain = voyage_of(version, name), Captain(STYLES[EXPERT], "old")
    before = voyage.view.record.score
    while voyage.view.phase is not Phase.ENDED:
        voyage, _ = apply(voyage, captain.choose(voyage.view))
    assert voyage.view.record.score > before
    assert any(island.quota for island in voyage.view.record.islands) == (version == "1.1.0")


@pytest.mark.parametrize("version", FORMATS)
def test_a_strongbox_in_reach_is_claimed_for_no_tide(version):
    voyage = voyage_of(version, "strongbox")
    chests = tomllib.loads(released_file(version, "strongbox").decode())["island"]["chests"]
    (worth,) = (chest["worth"] for chest in chests if chest["in_reach"])
    after, _ = apply(voyage, do.Sail())
    assert after.view.record.totals["chests"] == voyage.view.record.totals["chests"] + 1
    assert after.view.coins >= voyage.view.coins + worth + voyage.view.visit.tide
    assert after.view.hull >= voyage.view.hull
    assert departure(voyage.view).coins == after.view.coins - voyage.view.coins
    assert tally_now(voyage.view).score.total == after.view.record.islands[-1].score


@pytest.mark.parametrize("version", FORMATS)
def test_a_bounty_that_was_owed_is_haul(version):
    score = voyage_of(version, "bounty").view.visit.score
    assert (score.haul, score.wind, score.quota) == (OWED, 1, 0)


def test_a_relic_with_nothing_left_to_do_is_a_keepsake_that_is_never_drawn():
    content = voyage_of("1.0.0", "chart").view.content
    assert content.relics.keys() == released_content("1.0.0")["relics"].keys()
    tackle = content.relics["block_and_tackle"]
    assert (tackle.describe(content), tackle.frequency) == ("A keepsake: it does nothing.", 0)
    assert content.relics["letter_of_marque"].describe(content) == "The goal adds 1 more haul."
    assert content.relics["letter_of_marque"].tags == ("Foe", "Chest")


@pytest.mark.parametrize("version", FORMATS)
def test_a_profile_loses_nothing(version):
    profile, expected = read_profile(released_file(version, "profile")), FACTS[version]["profile"]
    for field in expected.keys() - {"history", "ships", "unlocked"}:
        assert as_json(getattr(profile, field)) == expected[field]
    assert [[it.seed, it.ship, it.won, it.pearls] for it in profile.history] == expected["history"]
    assert set(expected["unlocked"]) <= set(profile.unlocked)
    for ship, best in FACTS["1.1.0"]["profile"]["ships"].items():
        assert [*vars(profile.best_with(ship)).values()] == best
    assert read_profile(profile_text(profile).encode()) == profile


def test_what_was_unlocked_as_base_id_is_unlocked_by_its_own_id():
    assert "relics.base-oyster_knife" in FACTS["1.1.0"]["profile"]["unlocked"]
    profile = read_profile(released_file("1.1.0", "profile"))
    assert profile.has(base_content(), "relics", "oyster_knife")


def test_a_log_with_a_hoist_can_be_reviewed():
    log = read_log((RELEASED / "1.1.0" / "hoist-log.toml.gz").read_bytes()).log
    assert remark_on(analyse(log).entries[0]).words.startswith("The hoist ")


@pytest.mark.parametrize("name", ["strongbox", "profile"])
def test_a_migration_passes_over_a_field_of_the_wrong_shape(name):
    table = tomllib.loads(released_file("1.0.0", name).decode())
    chain = migrations.PROFILE_MIGRATIONS if name == "profile" else migrations.SAVE_MIGRATIONS
    if content := table.get("content"):
        table["content"] = {"voyage": content["voyage"], "mines": content["mines"]}
    inner = [(key, field) for key, it in table.items() if isinstance(it, dict) for field in it]
    for key, *field in [*zip(table), *inner]:
        for wrong in (7, "x", [[7]], {"x": 7}):
            damaged = deepcopy(table)
            (damaged[key] if field else damaged)[(*field, key)[0]] = wrong
            if key in ("format", "end"):
                with pytest.raises(BadInput):
                    upgraded(damaged, chain)
            else:
                assert upgraded(damaged, chain).keys() >= table.keys() - GONE
