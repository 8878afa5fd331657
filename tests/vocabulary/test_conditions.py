from dataclasses import replace

from roguesweeper.campaign import actions as do
from roguesweeper.engine.actions import Dig
from roguesweeper.packs.terms import Goal
from tests.vocabulary.scenes import (
    HIT,
    ISLE,
    WALK,
    arrived,
    island,
    noted,
    noted_by_each,
    noting,
    picture,
)
from tests.vocabulary.words import covers, each
from tests.voyages import play

YARD = """
    L.*..
    ..*..
    .K*.$
    ..*..
    .**.X
"""
MINES = "L..X *KU*"
HITS = [Dig((1, column)) for column in range(3)]
TOOLS = [do.UseTool("sextant", (1, 0)), do.UseTool("powder", (1, 0))]


def when(trigger, condition):
    return noting(trigger, more=f"if = [{{ {condition} }}]")


@each(
    "check",
    ("check", "fields", "trigger", "scene", "actions", "holds"),
    [
        ("number", 'of = "digs", at_least = 3', "dig", {}, WALK[:4], [0, 0, 1, 1]),
        ("number", 'of = "digs", at_most = 1', "dig", {}, WALK[:3], [1, 0, 0]),
        ("kind", 'kinds = ["keg", "siren"]', "hit", {"drawing": MINES}, HITS, [0, 1, 0]),
        ("tool", 'is = "blast"', "tool", {"tools": {"sextant": 1, "powder": 1}}, TOOLS, [0, 1]),
        ("goal", 'is = "crossing"', "dig", {"goal": Goal.CROSSING}, WALK[:1], [1]),
        ("goal", 'is = "crossing"', "dig", {"goal": Goal.SALVAGE}, WALK[:1], [0]),
        ("nth_dig", "n = 2", "dig", {}, [*WALK[:3], HIT, *WALK[3:5]], [0, 1, 0, 0, 0, 1]),
    ],
)
def test_at_which_actions_a_check_holds(check, fields, trigger, scene, actions, holds):
    voyage = island(relic=when(trigger, f'check = "{check}", {fields}'), **scene)
    assert noted_by_each(voyage, *actions) == holds


@covers("check", "mine")
@each("MineIs.is", ("sort", "holds"), [("plain", [1, 0, 0]), ("special", [0, 1, 1])])
def test_a_mine_is_plain_or_special(sort, holds):
    voyage = island(MINES, relic=when("hit", f'check = "mine", is = "{sort}"'))
    assert noted_by_each(voyage, *HITS) == holds


@covers("check", "island")
@each(
    "State",
    ("state", "scene", "holds"),
    [
        ("before_goal", {}, [1, 1, 0]),
        ("after_goal", {}, [0, 0, 1]),
        ("calm", {"tide": 1}, [1, 0, 0]),
        ("storm", {"tide": 1}, [0, 1, 1]),
        ("boss", {"boss": True}, [1, 1, 1]),
        ("boss", {}, [0, 0, 0]),
        ("ordinary", {}, [1, 1, 1]),
        ("ordinary", {"boss": True}, [0, 0, 0]),
    ],
)
def test_a_state_is_read_as_it_was_when_the_dig_was_chosen(state, scene, holds):
    voyage = island("L.X.. *****", relic=when("dig", f'check = "island", is = "{state}"'), **scene)
    assert noted_by_each(voyage, *WALK[:3]) == holds


@covers("State", "ruled")
def test_an_island_with_a_rule_is_ruled():
    relic = when("land", 'check = "island", is = "ruled"')
    stops = (ISLE, replace(ISLE, rule="fog"))
    assert [noted(arrived(stop, relic).view) for stop in stops] == [0, 1]


def on_ground(ground):
    condition = f'if = [{{ check = "cell", is = "{ground}" }}]'
    return noting("dig", more=condition) + "\n" + noting("hit", more=condition)


def digs_that_hold(voyage):
    board = voyage.view.board
    cells = [cell for cell in board.hidden_cells() if noted_by_each(voyage, Dig(cell)) == [1]]
    return board.grid.mask(cells)


@covers("check", "cell")
@each(
    "Ground",
    ("ground", "expected"),
    [
        ("coast", "..### ....# #...# #...# ##.##"),
        ("inland", "..... ..##. .###. ..##. ....."),
        ("joined", "..#.. ..#.. ###.. ..... ....."),
        ("apart", "...## ...## ...## #.### ##.##"),
        ("by_chest", "..... ...## ...#. ...## ....."),
        ("by_mine", "..... ..... ..... ..##. .#.#."),
        ("in_line", "..... ..... .#... #.### .#..."),
        ("knights_move", "..... ..#.. ...#. ..... ...#."),
        ("known_safe", "..... ..... ....# ..... ....#"),
    ],
)
def test_the_hidden_cells_that_lie_on_a_ground(ground, expected):
    """The landing has opened its corner, C5 was a hit, and the last dig was B4."""
    voyage, _ = play(island(YARD, relic=on_ground(ground)), Dig((4, 2)), Dig((3, 1)))
    assert picture(voyage.view.board.grid, digs_that_hold(voyage)) == expected


@covers("Ground", "marked")
def test_marked_ground_is_what_the_rule_marks():
    part = '{ part = "boost", pattern = "inland", percent = 100 }'
    rule = f'[rules.deep]\nname = "Deep"\nparts = [{part}]'
    voyage = arrived(replace(ISLE, rule="deep"), on_ground("marked"), extra=rule)
    board = voyage.view.board
    assert digs_that_hold(voyage) == board.hidden & ~board.grid.coast != 0
