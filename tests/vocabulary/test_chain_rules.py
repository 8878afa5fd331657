"""The words that change how chains run and what blasts do, and that the preview follows them."""

import pytest

from roguesweeper.campaign.actions import Fire
from roguesweeper.campaign.ashore.blasts import ChainLink, chain_at, fireable
from roguesweeper.campaign.ashore.peril import peril_of_dig, peril_of_tool
from roguesweeper.campaign.ashore.preview import preview, rehearse
from roguesweeper.campaign.ashore.tools import aimable
from roguesweeper.campaign.turn_events import ChainFired, FoeActed, FoeHit, FoeSunk
from roguesweeper.engine.actions import Dig, Flag, Note
from roguesweeper.engine.errors import Refused
from roguesweeper.engine.notes import Verdict
from tests.fighting import CHAIN, FIRST, KEG, LONE, WAITS, foe, on_the_range, steps
from tests.saving import reloaded
from tests.vocabulary.scenes import after, aim, doing, game, island, noted, noting, picture
from tests.vocabulary.scored import ONE_ONE, scored
from tests.vocabulary.words import covers, each
from tests.voyages import play

MIDDLE, LAST = (1, 4), (1, 5)


def rule(stat, add=1):
    return f'modifiers = [{{ stat = "{stat}", add = {add} }}]'


def answer(trigger, effect):
    return f'reactions = [{{ on = "{trigger}", do = [{{ {effect} }}] }}]'


@pytest.mark.parametrize(
    ("power", "text"),
    [
        (rule("chain_jump"), "Chains jump gaps of 1 cell."),
        (rule("craters_carry"), "Chains run on through craters."),
        (rule("craters_carry", -1), "Chains stop at craters."),
        (rule("blast_reach"), "Mines blast 1 cell further all round."),
        (rule("chain_length", 2), "Chains count as 2 mines longer."),
        (rule("foe_pace"), "Foes take 1 more move over each step."),
        (rule("foe_pips"), "Foes take 1 more hit to sink."),
        (
            answer("fire", 'effect = "strike", cells = { shape = "row", at = "landing" }'),
            "When you fire a chain, hit each foe in the row of the landing.",
        ),
        (answer("foe_hit", 'effect = "push"'), "When you wound a foe, push it back 1 step."),
        (
            answer("fire", 'effect = "sound", cells = { at = "blast" }'),
            "When you fire a chain, show the mines and mark the safe cells in the blast.",
        ),
        (
            noting("fire", 1, 'if = [{ check = "number", of = "chain", at_least = 3 }]'),
            "When you fire a chain of 3 or more, gain 1 note.",
        ),
        (
            noting("foe_sunk", 1, 'if = [{ check = "number", of = "chain", at_least = 3 }]'),
            "When you sink a foe in a chain of 3 or more, gain 1 note.",
        ),
    ],
)
def test_the_rules_text(power, text):
    content = game(power)
    assert content.relics["charm"].describe(content) == text


@covers("Stat", "chain_jump")
@pytest.mark.parametrize(("gap", "length"), [(1, 4), (2, 5)])
def test_a_chain_jumps_a_gap(gap, length):
    flags = [Flag(it) for it in (FIRST, MIDDLE, LAST, KEG)]
    assert after(on_the_range(), *flags, Fire(LONE)).visit.best_chain == 1
    view = after(on_the_range(relic=rule("chain_jump", gap)), *flags, Fire(LONE))
    assert (view.visit.best_chain, view.record.triggered) == (length, {"charm": 1})


@covers("Stat", "craters_carry")
def test_a_crater_carries_a_chain_and_adds_nothing_to_it():
    moves = Fire(MIDDLE), Flag(LAST)
    assert chain_at(after(on_the_range(), *moves), FIRST) == [FIRST]
    assert chain_at(after(on_the_range(relic=rule("craters_carry")), *moves), FIRST) == [
        FIRST,
        LAST,
    ]


@covers("Stat", "craters_refire")
def test_a_crater_fires_once_more_and_no_further():
    with pytest.raises(Refused, match="gone off already"):
        play(on_the_range(), Fire(LONE), Fire(LONE))
    voyage = on_the_range(("raider", 2), relic=rule("craters_refire"))
    voyage = play(voyage, Flag(LAST), Fire(MIDDLE))[0]
    assert chain_at(voyage.view, FIRST) == [FIRST], "a mine's chain leaves craters for later"
    voyage = reloaded(play(voyage, Flag(FIRST), Fire(LAST))[0])
    view = voyage.view
    assert (view.visit.best_chain, view.visit.sunk) == (3, 1)
    assert view.board.grid.cells(fireable(view)) == [FIRST]
    with pytest.raises(Refused, match="gone off already"):
        play(voyage, Fire(LAST))


@covers("effect", "lay_fuse")
def test_a_fuse_joins_two_chains():
    voyage = on_the_range(tool=doing('{ effect = "lay_fuse" }'))
    voyage = reloaded(play(voyage, aim((2, 2)), Flag(FIRST))[0])
    assert chain_at(voyage.view, LONE) == [LONE, FIRST]
    with pytest.raises(Refused, match="would do nothing"):
        play(voyage, aim((2, 2)))


@covers("Stat", "blast_reach")
def test_a_wider_blast_reaches_a_foe_and_is_known_to_threaten_a_friend():
    wide = rule("blast_reach")
    sunk = [
        after(on_the_range(("raider", 3), relic=it), Fire(LONE)).visit.sunk for it in ("", wide)
    ]
    assert sunk == [0, 1]
    voyage = on_the_range(("friend", 3), extra=foe("friend", "friend = true"), relic=wide)
    assert preview(voyage.view, LONE).sinkings


@covers("Stat", "chain_length")
def test_a_chain_that_counts_longer_pays_more_and_harms_armour():
    hulk = foe("hulk", "least_chain = 3")
    voyage = on_the_range(("hulk", 1), extra=hulk, relic=rule("chain_length", 2))
    voyage, events = play(voyage, Fire(LONE))
    assert [(it.haul, it.chain) for it in events if isinstance(it, FoeSunk)] == [(10 * 3, 3)]
    assert voyage.view.visit.best_chain == 1


@covers("Anchor", "blast")
def test_a_blast_opens_what_it_covers_but_its_preview_does_not():
    voyage = on_the_range(relic=answer("blast", 'effect = "uncover", cells = { at = "blast" }'))
    board = after(voyage, Fire(LONE)).board
    assert picture(board.grid, board.opened).split()[:2] == ["###..........", "#.#.........."]
    assert rehearse(voyage.view, [ChainLink(LONE, board.kind_at(LONE))]).view.board.hidden & 0b111


@covers("Anchor", "craters")
def test_an_effect_can_be_drawn_round_every_crater():
    echo = answer("fire", 'effect = "strike", cells = { shape = "square", at = "craters" }')
    voyage = play(on_the_range(("raider", 2), relic=echo), Fire(LAST), WAITS[0], WAITS[1])[0]
    assert after(voyage, Fire(LONE)).visit.sunk == 0
    assert after(voyage, WAITS[2], Fire(LONE)).visit.sunk == 1


@covers("effect", "drop_chest")
def test_a_sunk_foe_drops_a_chest_on_safe_ground():
    voyage = on_the_range(
        ("raider", 1), relic=answer("foe_sunk", 'effect = "drop_chest", amount = 4')
    )
    voyage = reloaded(play(voyage, Fire(LONE))[0])
    dropped, dealt = voyage.view.visit.chests
    assert (dropped.worth, dealt.cell) == (4, (0, 11))
    assert voyage.view.board.known_safe & voyage.board.grid.bit(dropped.cell)


def test_a_dropped_chest_tells_nothing_of_nearer_cells():
    relic = answer("foe_sunk", 'effect = "drop_chest", amount = 4')
    voyages = (on_the_range(("raider", 1), relic=relic, seed=seed) for seed in "abcdefgh")
    cells = {after(it, Fire(LONE)).visit.chests[0].cell for it in voyages}
    assert {(0, 1)} < cells


def test_a_dropped_chest_gives_no_insight_away():
    for seed in "abcd":
        voyage = scored(tool=doing('{ effect = "drop_chest" }'), seed=seed)
        owned = voyage.view.visit.score.insights.cells
        dropped = after(voyage, aim(ONE_ONE.cell)).visit.chests[0]
        assert not voyage.board.grid.bit(dropped.cell) & owned


@covers("Trigger", "foe_steps")
def test_a_relic_answers_each_step_even_off_the_board():
    relic = noting("foe_steps", 1, 'if = [{ check = "cell", is = "by_crater" }]')
    assert noted(after(on_the_range(("raider", 1), relic=relic), Fire(FIRST), *WAITS[:7])) == 3
    offshore = tuple((-1, column) for column in range(9))
    view = after(on_the_range(("raider", 0), relic=relic, path=offshore), *WAITS[:2])
    assert (noted(view), steps(view)) == (0, [1])


@covers("Stat", "luck_hits")
@pytest.mark.parametrize("move", [Dig((0, 5)), Fire((1, 5))])
def test_an_unproved_move_can_be_a_hit(move):
    drawing = "L.*.....X ..*..*.*."
    usual, strict = (after(island(drawing, relic=it), move) for it in ("", rule("luck_hits")))
    assert (usual.visit.score.lucky_digs, usual.hits, usual.hull) == (1, 0, 8)
    assert (strict.hits, strict.hull, strict.visit.tide) == (1, 7, usual.visit.tide - 4)


@each(
    "effect",
    ("effect", "fields", "left", "words"),
    [
        ("push", "steps = 3", (1, 1, 10), "push it back 3 steps"),
        ("hold", "moves = 4", (4, 5, 7), "hold it for 4 moves"),
    ],
)
def test_a_tool_hinders_a_foe(effect, fields, left, words):
    tool = doing(f'{{ effect = "{effect}", {fields} }}')
    voyage = on_the_range(("raider", 4), ("raider", 8), tool=tool)
    view = reloaded(play(voyage, aim((0, 4)))[0]).view
    first, second = view.visit.fleet.foes
    assert ((first.step, first.wait, first.worth), second.step) == (left, 8)
    assert view.content.tools["gadget"].do[0].describe(view.content) == words
    with pytest.raises(Refused, match="would do nothing"):
        play(voyage, aim((0, 6)))


@covers("effect", "lure")
def test_a_lured_foe_makes_a_detour_to_the_same_aim():
    voyage = on_the_range(("raider", 4), tool=doing('{ effect = "lure" }'))
    (lured,) = reloaded(play(voyage, aim((2, 6)))[0]).view.visit.fleet.foes
    assert (lured.cell, lured.path[-1], lured.steps_left) == ((0, 4), (0, 11), 7 + 4)
    assert (2, 6) in lured.path
    with pytest.raises(Refused, match="would do nothing"):
        play(voyage, aim((0, 8)))


@covers("effect", "strike")
def test_a_strike_pays_as_a_chain_of_one_and_spares_friends():
    raft = foe("raft", 'splits_into = ["raider"]\non_sunk = [{ effect = "gain_coins" }]')
    extra = raft + foe("friend", "friend = true") + foe("hulk", "least_chain = 2")
    tool = doing('{ effect = "strike", cells = { shape = "row" } }')
    voyage = on_the_range(("raft", 4), ("friend", 4), ("hulk", 6), extra=extra, tool=tool)
    view = after(voyage, aim((0, 0)))
    assert [it.kind.id for it in view.visit.fleet.foes] == ["raider", "friend", "hulk"]
    assert (view.visit.score.haul, view.coins) == (7, 1)


@each(
    "ToolAim",
    ("where", "cells"),
    [("crater", [LONE]), ("foe", [(0, 10), (0, 11), (1, 10), (1, 11), (0, 9), (1, 9)])],
)
def test_a_tool_can_be_aimed_by_the_fight(where, cells):
    tool = f'aim = "{where}"\ndo = [{{ effect = "gain_coins" }}]'
    view = after(on_the_range(("raider", 10), tool=tool), Fire(LONE))
    assert view.board.grid.cells(aimable(view, "gadget")) == sorted(cells)


def test_a_tool_that_holds_a_boarder_is_not_said_to_sink_the_boat():
    voyage = on_the_range(("boarder", 10), tool=doing('{ effect = "hold" }'), hull=1)
    view = after(voyage, WAITS[0])
    assert peril_of_dig(view, (0, 1))
    assert not peril_of_tool(view, "gadget", (0, 10))


POWERS = [
    rule("chain_jump", 2),
    rule("blast_reach"),
    rule("chain_length", 2),
    rule("craters_refire"),
    answer("fire", 'effect = "strike", cells = { shape = "row" }'),
    answer("fire", 'effect = "push", steps = 2, cells = { shape = "square", at = "blast" }'),
    answer("foe_hit", 'effect = "strike"'),
    answer("fire", 'effect = "gain_haul", amount = { per = "craters" }'),
    answer("blast", 'effect = "gain_wind", amount = { per = "tide" }'),
    answer("foe_sunk", 'effect = "multiply_haul", by = 1.3'),
]


@pytest.mark.parametrize("power", POWERS)
@pytest.mark.parametrize("cell", [FIRST, KEG, (1, 11)])
def test_the_preview_is_just_what_the_fire_does(power, cell):
    """The last crater joins the chest and the cache, which have been opened."""
    placed = ("raider", 1), ("ironclad", 4), ("raider", 6)
    voyage = on_the_range(*placed, extra=foe("ironclad", "pips = 5"), relic=power)
    notes = [*CHAIN[:2], Note(KEG, Verdict.MINE, 1)]
    voyage = play(voyage, Dig((0, 11)), Dig((0, 12)), *notes)[0]
    seen, before = preview(voyage.view, cell), voyage.view.visit.score
    fired, events = play(voyage, Fire(cell))
    score = fired.view.visit.score
    assert (seen.haul, seen.wind) == (score.haul - before.haul, score.wind - before.wind)
    assert [ChainFired(seen.blasts), *seen.hits, *seen.sinkings] == [
        it for kind in (ChainFired, FoeHit, FoeSunk) for it in events if isinstance(it, kind)
    ]
    acted = [it.foe_turn for it in events if isinstance(it, FoeActed)]
    assert [it.foe_turn for it in seen.threats] == acted
    assert fired.view.visit.goal_met or cell != (1, 11)
