"""Files written by earlier versions still open, and the format cannot change unnoticed."""

import json
from typing import Annotated, Literal

import pytest
from pydantic import Field, create_model

from roguesweeper.campaign.state import Phase
from roguesweeper.engine.random import Rng
from roguesweeper.session import Session
from roguesweeper.storage import migrations
from roguesweeper.storage.files import write_atomically
from roguesweeper.storage.home import profile_path
from roguesweeper.storage.profiles import load_profile, update_profile
from roguesweeper.storage.runs import run_path
from roguesweeper.storage.snapshot.reading import read_snapshot
from tests.saved_runs import on_disk, put_run
from tests.storage.freeze import FROZEN, MOMENTS, facts
from tests.storage.random_play import random_step
from tests.storage.schemas import MODELS, breaches, schema_of, without_prose
from tests.voyages import small_content

RELEASED = 2
"""The newest format that a release has written, and so the newest that has frozen files."""
SAVES = [(number, name) for number in range(1, RELEASED + 1) for name in MOMENTS]
SAVES += [(number, "scored") for number in range(2, RELEASED + 1)]
MIGRATED = {
    "save": {
        *(f"{field}: it is gone" for field in ("bounty", "builds", "scoring", "strongbox")),
        *(
            f"{field}: it is gone"
            for field in ("heft", "in_reach", "words", "clues", "safe", "links")
        ),
        *(f"advice: {field} is now required" for field in ("focus", "known_safe", "tallies")),
        *(
            f"{place}: {stat} is no longer a choice"
            for place in ("stat", "stats[]")
            for stat in ("bounty", "hint_where_price", "hint_why_price", "hoist_cost")
        ),
        *(f"{field}: it is gone" for field in ("credit", "earlier_hits", "fired", "dumb")),
        "on: bounty is no longer a choice",
        "score: null is no longer allowed",
        "name: its default has changed",  # Only a word on screen: a nameless law is a "rule".
    },
    # The default is the same 0, which the schema no longer spells as text.
    "profile": {f"{name}: its default has changed" for name in ("best_score", "best_island_score")},
}
"""How today's models differ from the released ones. Each has its step in the migrations."""


@pytest.mark.parametrize(("number", "name"), SAVES)
def test_a_frozen_save_opens_as_it_was_and_plays_on(number, name):
    folder, rng = FROZEN / f"save-{number}", Rng.of(name)
    write_atomically(run_path(name), (folder / f"{name}.toml").read_bytes())
    with Session.open(name) as session:
        expected = json.loads((folder / "facts.json").read_bytes())[name]
        assert facts(session.voyage)[: len(expected)] == expected
        for _ in range(12):
            if session.view.phase is not Phase.ENDED:
                session.act(random_step(session.voyage, rng)[0])
    assert on_disk(name).voyage == session.voyage


@pytest.mark.parametrize("number", range(1, RELEASED + 1))
def test_a_frozen_profile_opens_and_goes_on(number):
    write_atomically(profile_path(), (FROZEN / f"profile-{number}/profile.toml").read_bytes())
    put_run("another", "sunk")
    update_profile(lambda profile: profile.buying(small_content(), "ships", "cutter"))
    profile = load_profile()
    assert (profile.pearls, profile.rank) == (20 + 2 - 12, 1)
    assert profile.unlocked == ("ships.of_a_lost_mod", "ships.cutter")
    assert [past.won for past in profile.history] == [False, True, False]


@pytest.mark.parametrize("kind", MIGRATED)
def test_each_change_that_a_released_file_could_trip_on_has_a_migration(kind):
    """If this fails, add a step to the migration as docs/saves.md tells, and list it above."""
    frozen = json.loads((FROZEN / f"{kind}-{RELEASED}" / "schema.json").read_bytes())
    found = {breach.rpartition(".")[2] for breach in breaches(frozen, schema_of(MODELS[kind]))}
    assert found == MIGRATED[kind]


def test_renaming_a_word_of_the_vocabulary_is_a_breach():
    today = schema_of(MODELS["save"])
    renamed = json.loads(json.dumps(today).replace('"gain_coins"', '"earn"'))
    assert ": gain_coins is no longer allowed" in breaches(today, renamed)[0]


def schema(**changes):
    """That of a small model of a ship, inside a list, with some fields changed or left out."""
    fields = {
        "hull": (Annotated[int, Field(ge=0, le=9)], ...),
        "rig": (Literal["sloop", "ketch"], "sloop"),
        "title": (str | None, None),
    }
    ship = create_model("Ship", **{name: it for name, it in (fields | changes).items() if it})
    return without_prose(create_model("Fleet", ships=(list[ship], ...)).model_json_schema())


@pytest.mark.parametrize(
    ("change", "breach"),
    [
        ({"crew": (int, 0)}, None),
        ({"hull": (int | str, 8)}, None),
        ({"rig": (Literal["sloop", "ketch", "brig"], "sloop")}, None),
        ({"crew": (int, ...)}, ": crew is now required"),
        ({"title": None}, ".title: it is gone"),
        ({"title": (int | None, None)}, ".title: string is no longer allowed"),
        ({"hull": (Annotated[int, Field(ge=0, le=5)], ...)}, ".hull: its maximum is tighter"),
        ({"rig": (Literal["sloop"], "sloop")}, ".rig: ketch is no longer a choice"),
        ({"rig": (Literal["sloop", "ketch"], "ketch")}, ".rig: its default has changed"),
    ],
)
def test_only_a_change_that_an_older_file_could_trip_on_is_a_breach(change, breach):
    assert breaches(schema(), schema(**change)) == ([f".ships[]{breach}"] if breach else [])


def test_migrations_run_in_order_from_the_format_of_the_file_and_reach_its_content(monkeypatch):
    def double_prices(table):
        table["content"]["tools"]["powder"]["price"] *= 2
        return table

    def add_to_prices(table):
        table["content"]["tools"]["powder"]["price"] += 1
        return table

    today = b"format = %d" % migrations.SAVE_FORMAT

    def price_in_format(number):
        data = put_run("old").read_bytes().replace(today, b"format = %d" % number)
        return read_snapshot(data).voyage.view.content.tools["powder"].price

    monkeypatch.setattr(migrations, "SAVE_MIGRATIONS", (double_prices, add_to_prices))
    assert [price_in_format(number) for number in (1, 2, 3, 1)] == [91, 46, 45, 91]
