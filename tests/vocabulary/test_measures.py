import pytest

from roguesweeper.campaign import actions as do
from roguesweeper.engine.actions import Dig
from tests.vocabulary.scenes import HIT, WALK, island, noted_by_each, noting
from tests.vocabulary.words import each

BLAST = do.UseTool("powder", (0, 4))
SURVEYS = [do.UseTool("sextant", (row, 0)) for row in (0, 1)]
POWDER = {"tools": {"powder": 1}}


@each(
    "Measure",
    ("measure", "trigger", "scene", "actions", "expected"),
    [
        ("hull", "dig", {"hull": 5}, WALK[:1], 5),
        ("missing_hull", "dig", {"hull": 5}, WALK[:1], 3),
        ("coins", "dig", {"coins": 17}, WALK[:1], 17),
        ("relics", "dig", {"relics": ("charm", "holystone")}, WALK[:1], 2),
        ("empty_slots", "dig", {"relics": ("charm", "holystone")}, WALK[:1], 3),
        ("charges", "dig", {"tools": {"powder": 1, "sextant": 2}}, WALK[:1], 3),
        ("sea", "dig", {"sea": 1}, WALK[:1], 2),
        ("counter", "dig", {"counters": {"ember": 7, "ash": 2}}, WALK[:1], 7),
        ("tide", "dig", {}, WALK[:3], 7),
        ("digs", "dig", {}, [WALK[0], HIT, *WALK[1:3]], 4),
        ("streak", "dig", {}, [WALK[0], HIT, *WALK[1:3]], 2),
        ("hits", "dig", {}, [HIT, Dig((1, 1)), WALK[0]], 2),
        ("tool_uses", "tool", {"tools": {"sextant": 2}}, SURVEYS, 2),
        ("chests_claimed", "dig", {"drawing": "L$$.$X ******"}, WALK[:3], 2),
        ("chests_left", "dig", {"drawing": "L$$.$X ******"}, WALK[:3], 1),
        ("special_kinds", "dig", {"drawing": "L..X *KUK"}, WALK[:1], 2),
        ("mines_shown", "dig", POWDER, [HIT, BLAST, WALK[0]], 3),
        ("open_percent", "dig", {}, WALK[:2], 30),
        ("full_rows", "dig", {"drawing": "L.. *** ..X"}, WALK[:2], 1),
        ("distance", "dig", {}, [WALK[1], WALK[5]], 6),
        ("leap", "dig", {}, [WALK[1], WALK[5]], 4),
        ("hidden_neighbours", "dig", {}, WALK[:1], 4),
        ("clue", "dig", {"drawing": "L.X *K*"}, WALK[:1], 4),
        ("cells_opened", "dig", {"drawing": "L*......*X"}, [WALK[3]], 6),
        ("cells_opened", "tool", POWDER, [WALK[2], BLAST], 2),
        ("mines_uncovered", "tool", POWDER, [BLAST], 3),
        ("worth", "chest", {}, WALK[:7], 6),
    ],
)
def test_what_a_measure_reads_at_the_last_action(measure, trigger, scene, actions, expected):
    counter = ', counter = "ember"' if measure == "counter" else ""
    relic = noting(trigger, f'{{ per = "{measure}"{counter} }}')
    assert noted_by_each(island(relic=relic, **scene), *actions)[-1] == expected


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ("base = 4", 21),
        ("each = 2", 34),
        ("every = 5", 3),
        ("base = 1, most = 6", 7),
        ("base = 9, each = -1, most = 6", 3),
        ("each = -1", 0),
    ],
)
def test_an_amount_grows_with_its_measure(fields, expected):
    relic = noting("dig", f'{{ per = "coins", {fields} }}')
    assert noted_by_each(island(relic=relic, coins=17), WALK[0]) == [expected]
