"""The JSON Schema agrees with the checker wherever a schema can say the same."""

import json
from functools import cache

import pytest
import tomli
from jsonschema import Draft202012Validator
from pydantic import ValidationError

from roguesweeper.packs.manual.schema import schema_text
from roguesweeper.packs.models.gear import Relic
from roguesweeper.packs.shapes import entry_types
from roguesweeper.packs.vocabulary.reactions import Trigger
from tests.modding import MINE, RELIC, manifest, problems_of

ROCK = '[islands.rock]\nname = "Rock"\ngoal = "hunt"\n'
SLACK = RELIC + 'modifiers = [{ stat = "slack"%s }]'
ASKING = SLACK % ", add = 1, if = [{ %s }]"
FEAT, UNTIL = ROCK.replace("hunt", "feat"), 'until = [{ check = "island", is = "storm" }]\n'


@cache
def validator():
    schema = json.loads(schema_text())
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(schema)


@pytest.mark.usefixtures("small_game")
@pytest.mark.parametrize(
    ("text", "is_valid"),
    [
        *((f'{MINE}glyph = "{glyph}"', True) for glyph in ("≡", "]", "é", "e\u0301", "🜁")),
        *((f'{MINE}glyph = "{glyph}"', False) for glyph in ("ab", "", " ", "海", "💣")),
        ('[patch.relics.holystone]\nglyph = "ab"', False),
        (MINE + 'flavour = "a\\nb"', False),
        (MINE + "weight = 0", False),
        (MINE + 'area = ["", "x.o"]', True),
        *((f"{MINE}area = {rows}", False) for rows in (["xx"], ["o"], ["xo", "o"], ["xo?"])),
        ("[patch.voyage.stats]\nslack = 120", True),
        ("[patch.voyage.stats]\nslack = 119", False),
        ("[patch.voyage.stats]\nrelic_slots = 99", False),
        ("[patch.voyage.stats]\nchest_pay = 1", False),
        ('[patch.mines.keg]\nunset = ["weight"]', True),
        ('[patch.mines.keg]\nunset = ["symbol"]', False),
        ('[patch.voyage]\nunset = ["stats"]', False),
        (RELIC + "curse = { price = 5 }\n[patch.relics.charm.curse]\nmodifiers = []", True),
        ("[patch.islands.sandbar]\nchests = { append = [1, 2, 3, 4, 5, 6, 7] }", False),
        (SLACK % ", add = 1", True),
        (SLACK % "", False),
        (SLACK % ", multiply = 2", False),
        (SLACK % ', add = 1, if = [{ check = "number", of = "hull" }]', False),
        (ROCK + 'mines = ["keg"]\nextra_kinds = 1\nfirst_step = 3\nlast_step = 3', True),
        (ROCK + 'mines = ["keg", "keg"]', False),
        (ROCK + 'mines = ["keg"]\nextra_kinds = 3', False),
        (ROCK + "first_step = 3\nlast_step = 2", False),
        (FEAT + UNTIL + "par = 9", True),
        *((text, False) for text in (FEAT + "par = 9", FEAT + UNTIL, ROCK + UNTIL)),
        (ASKING % 'check = "number", of = "counter", counter = "pip", at_least = 1', True),
        (ASKING % 'check = "number", of = "counter", at_least = 1', False),
        (ASKING % 'check = "number", of = "hull", counter = "pip", at_least = 1', False),
        (ASKING % 'check = "number", of = "hull", tag = "Diver", at_least = 1', False),
        (ASKING % 'check = "number", of = "depth", at_least = 1', False),
        (ASKING % 'check = "cell", is = "coast"', False),
        (ASKING % 'check = "aboard", tool = "powder"', True),
        (ASKING % 'check = "aboard"', False),
        (RELIC + 'reactions = [{ on = "land", chance = 5, do = [{ effect = "damage" }] }]', False),
    ],
)
def test_the_schema_and_the_checker_agree(text, is_valid):
    assert (validator().is_valid(tomli.loads(text)), not problems_of(text)) == (is_valid, is_valid)


@pytest.mark.parametrize("trigger", Trigger)
def test_they_agree_on_the_effects_that_may_answer_each_trigger(trigger):
    for effect in ("gain_coins", "damage", "gain_tide", "gain_wind", "moor", "gain_relic"):
        relic = {
            "name": "A",
            "price": 1,
            "reactions": [{"on": trigger, "do": [{"effect": effect}]}],
        }
        try:
            is_valid = bool(Relic.model_validate(relic))
        except ValidationError:
            is_valid = False
        assert validator().is_valid({"relics": {"a": relic}}) == is_valid, effect


def test_a_manifest_must_be_whole():
    head = tomli.loads(manifest("m", "lib >= 1"))
    assert validator().is_valid(head)
    assert not validator().is_valid(head | {"requires": ["lib ^1"]})
    assert not validator().is_valid({key: head[key] for key in head if key != "version"})


@pytest.mark.parametrize("entry_type", entry_types())
def test_the_schema_approves_no_value_that_the_field_itself_refuses(entry_type):
    table, approved = entry_types()[entry_type], []
    for key in table.fields:
        for value in (0, -1, 1, 999, 10**7, "", "ab", "\x1b", "a" * 500, True, [], [""], [0], {}):
            entry = {key: value}
            patch = entry if entry_type == "voyage" else {"a": entry}
            try:
                table.model.model_validate(entry)
            except ValidationError as error:
                is_refused = any(details["loc"][:1] == (key,) for details in error.errors())
                # A table in a patch may be partial, or edit a list.
                if (
                    is_refused
                    and value != {}
                    and validator().is_valid({"patch": {entry_type: patch}})
                ):
                    approved.append(entry)
    assert approved == []
