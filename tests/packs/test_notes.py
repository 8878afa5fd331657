"""The checker's notes on what loads, but cannot be what its author meant."""

import pytest

from roguesweeper.mod_checks import all_notes
from roguesweeper.storage.mods import player_packs
from tests.modding import MINE, RELIC, install, problems, shortened

pytestmark = pytest.mark.usefixtures("small_game")

LONER = MINE.replace('seas = ["shallows"]\n', "")
GHOST = RELIC + "frequency = 0\n"
ROCK = '[islands.rock]\nname = "Rock"\ngoal = "hunt"\n'
HAZE = '[rules.haze]\nname = "Haze"\nparts = [{ part = "totals" }]\n'
GULL = '[events.gull]\nname = "Gull"\ntext = ""\nchoices = [{ label = "Go" }]\n'
HERE, THERE = 'seas = ["shallows"]\n', 'seas = ["ice"]\n'
ICE = (
    f'[seas.ice]\nname = "Ice"\nquota = 0\nsteps = [["island"]]\n{ROCK}{THERE}'
    + ROCK.replace("islands", "bosses")
    + THERE
)
SAILED = ICE + '[patch.voyage]\nseas = { append = ["ice"] }\n'


def noted():
    assert problems() == []
    return [shortened(str(note)) for report in player_packs().reports for note in all_notes(report)]


@pytest.mark.parametrize(
    ("text", "subjects"),
    [
        (LONER, ["mines.squid, seas"]),
        (HAZE, ["rules.haze, seas"]),
        (GULL, ["events.gull, seas"]),
        (ROCK.replace("islands", "bosses"), ["bosses.rock, seas"]),
        (ROCK + HERE + "first_step = 7", ["islands.rock, first_step"]),
        (GHOST, ["relics.charm, frequency"]),
        (ICE, ["seas.ice"]),
        (LONER + ROCK + 'mines = ["squid"]', ["mines.squid, seas", "islands.rock, seas"]),
        (SAILED + LONER + THERE, ["mines.squid, seas"]),
        (SAILED + HAZE + THERE, ["rules.haze, seas"]),
        (SAILED + GULL + THERE, ["events.gull, seas"]),
        (
            f'{LONER}{RELIC}[[relics.charm.modifiers]]\nstat = "hit_hull"\nadd = 1\n'
            'if = [{ check = "kind", kinds = ["squid"] }]',
            ["mines.squid, seas"],
        ),
        (SAILED, []),
        (LONER + HAZE + ROCK + HERE + 'mines = ["squid"]\nrule = "haze"', []),
        (GHOST + '[patch.ships.sloop]\nrelics = ["charm"]', []),
        ("[patch.relics.holystone]\nfrequency = 0", []),
    ],
)
def test_an_entry_that_no_voyage_can_meet_is_noted_with_the_field_to_change(text, subjects):
    install("m", text)
    notes = [note.split(": ")[1:3] for note in noted()]
    assert notes == [[subject, "No voyage can meet this"] for subject in subjects]


def test_an_entry_that_a_later_mod_gives_is_met():
    install("a", GHOST)
    install("b", '[patch.ships.sloop]\nrelics = ["charm"]', requires=["a"])
    assert noted() == []


def test_a_ship_with_more_tools_than_slots_is_noted_to_each_mod_that_adds_one():
    rope = '[tools.rope]\nname = "Rope"\nprice = 5\ndo = [{ effect = "moor" }]\n'
    install("0", "[patch.voyage.stats]\ntool_slots = 2")
    install("a", '[patch.ships.sloop]\ntools = { append = ["grapnel"] }')
    assert noted() == []
    install("b", rope + '[patch.ships.sloop]\ntools = { append = ["rope"] }')
    first, second = noted()
    assert '3 tools, counting those from "b", but has 2 tool slots' in first
    assert second.startswith("b/main.toml:6: ships.sloop, tools: ")
    install("c", '[patch.ships.sloop]\nmodifiers = [{ stat = "tool_slots", add = 1 }]')
    assert noted() == []
