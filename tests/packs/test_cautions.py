"""Notes on bounds and unknown deeds, and the prices of format 1."""

import pytest

from roguesweeper.mod_checks import all_notes
from roguesweeper.storage.mods import player_packs
from tests.modding import RELIC, install, shortened, use_small_game

TOLL = """reactions = [
    { on = "land", do = [{ effect = "lose_coins", amount = 500 }, { effect = "repair" }] },
    { on = "port", do = [{ effect = "lose_coins", amount = 5 }] },
]"""


@pytest.fixture(autouse=True)
def small_game(tmp_path, monkeypatch):
    use_small_game(tmp_path, monkeypatch)


def notes():
    return [shortened(str(note)) for note in all_notes(player_packs().reports[-1])]


def text_with(powers, **head):
    install("m", RELIC + powers, **head)
    content = player_packs().content
    return content.relics["charm"].describe(content)


@pytest.mark.parametrize(
    ("modifier", "bound"),
    [
        ('"slack", add = -100', "to at least 120%"),
        ('"relic_slots", add = 10', "to at most 8"),
        ('"max_hull", add = 50', "to at most 30"),
        ('"max_hull", add = { per = "relics", most = 40 }', "to at most 30"),
        ('"tide", add = -999', "to at least 1"),
        ('"storm_interval", add = -9', "to at least 1"),
        ('"dig_cost", multiply = 10', "to at most 9"),
        ('"tool_charges", add = 8', "to at most 9"),
    ],
)
def test_the_text_names_a_bound_that_cuts_a_modifier_short_and_the_checker_notes_it(
    modifier, bound
):
    assert text_with(f"modifiers = [{{ stat = {modifier} }}]").endswith(f" ({bound}).")
    (note,) = notes()
    assert note.startswith("m/main.toml:4: relics.charm, modifiers[1]: ")
    assert bound in note


def test_a_modifier_within_its_bounds_draws_no_note():
    assert "(" not in text_with('modifiers = [{ stat = "relic_slots", add = 3 }]')
    assert notes() == []


def test_a_deed_that_nothing_remembers_draws_a_note():
    text_with(
        """reactions = [{ on = "port", if = [{ check = "remembered", deed = "fed a gul" }],
        do = [{ effect = "remember", deed = "fed a gull" }] }]""".replace("\n", "")
    )
    (note,) = notes()
    assert 'No effect remembers "fed a gul". Did you mean "fed a gull"?' in note


def test_format_2_holds_to_its_prices():
    assert "lose 500 coins" in text_with(TOLL, format=2)
    assert notes() == []
