"""The search finds the fewest moves by the real rules, and names the cause when there are none."""

from dataclasses import replace

import pytest

from roguesweeper.campaign.ashore.scoring import grade_of
from roguesweeper.campaign.planned_move import PlannedMove
from roguesweeper.engine.errors import BadInput
from roguesweeper.packs.library import base_content
from roguesweeper.puzzles.bare_rules import BareRules, is_bare
from roguesweeper.puzzles.full_rules import FullRules, played
from roguesweeper.puzzles.play import Outcome, begin
from roguesweeper.puzzles.puzzle import SetPuzzle
from roguesweeper.puzzles.search import prove, shortest
from roguesweeper.puzzles.steps import Budget, TooManySteps, proved
from roguesweeper.solver.grading.grades import Lucky
from tests.set_puzzles import B1, D1, puzzle

SHIPPED = {name: SetPuzzle.of(it, base_content()) for name, it in base_content().puzzles.items()}
TOSS = {"map": ["@..*", "...."], "foes": ["raider"], "paths": ["D2 A2"], "limit": 1}


def fire(of, *cells):
    return PlannedMove(cells[0], of.board.grid.mask(cells))


def after(of, *moves):
    attempt = begin(of)
    for move in moves:
        attempt = played(of, attempt.voyage, move)
    return attempt


def test_the_fewest_moves_are_found_under_a_generous_limit():
    roomy = puzzle(limit=9)
    assert prove(roomy).moves == (fire(roomy, B1), fire(roomy, D1))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"limit": 1}, "cannot be solved within its limit of 1 move"),
        (TOSS, "needs a guess"),
        ({"foes": ["castaway"], "paths": ["B2 B4"]}, "over before the first move"),
    ],
)
def test_a_puzzle_that_fails_its_proof_says_why(changes, cause):
    with pytest.raises(BadInput, match=cause):
        prove(puzzle(**changes))


def test_each_way_to_fail_is_told_apart():
    two, toss = puzzle(), puzzle(**TOSS)
    assert after(two, fire(two, D1)).outcome is Outcome.OPEN
    assert after(two, fire(two, D1), fire(two, B1)).outcome is Outcome.ARRIVED
    assert after(toss, fire(toss, (0, 3))).outcome is Outcome.GUESSED
    assert after(two, PlannedMove(B1)).outcome is Outcome.GUESSED
    assert after(two, fire(two, B1), fire(two, (2, 4))).outcome is Outcome.OUT_OF_MOVES
    friendly = puzzle(foes=["raider", "castaway"])
    assert after(friendly, fire(two, B1)).outcome is Outcome.FRIEND_SUNK


def test_a_search_stops_at_its_limit_of_steps():
    rows = ["@" + "." * 19, "." * 20, "*" * 20, "*" * 20]
    walled = puzzle(
        map=[*rows[:3], "_" * 20, rows[2], "_" * 20],
        limit=30,
        foes=["raider"],
        paths=["A1 T1 A1 T1"],
    )
    with pytest.raises(TooManySteps, match="past the limit of 1,000,000 steps"):
        shortest(BareRules(walled, begin(walled).voyage, Budget(20_000)), 30)


@pytest.mark.parametrize(
    "name", [name for name, it in SHIPPED.items() if it.limit == 2 and is_bare(it)]
)
def test_the_quick_rules_find_as_few_moves_as_the_real_ones(name):
    roomy = replace(SHIPPED[name], limit=3)
    voyage = begin(roomy).voyage
    quick, real = (shortest(it(roomy, voyage, Budget()), 3) for it in (BareRules, FullRules))
    assert len(quick) == len(real) == 2


@pytest.mark.parametrize("name", list(SHIPPED)[::3])
def test_the_search_allows_just_the_moves_that_the_game_would_not_call_lucky(name):
    voyage = begin(SHIPPED[name]).voyage
    board, grid = voyage.board, voyage.board.grid
    safe, mines, _ = proved(board, 0, Budget())
    for cell in grid.cells(board.hidden):
        grade = grade_of(voyage.view, cell, is_mine=bool(board.layout.kind_at(cell)))
        assert isinstance(grade, Lucky) != bool(grid.bit(cell) & (safe | mines))


def test_a_puzzle_without_a_kit_takes_the_games_own_entries_and_their_powers():
    own = puzzle(kit=None, foes=["squid"], paths=["B2 B4"])
    assert (is_bare(own), len(prove(own).moves)) == (False, 1)


def test_no_change_to_the_game_moves_a_puzzle_that_has_a_kit():
    base = base_content()
    stats = base.voyage.stats | {"dig_cost": 9}
    bare = {table: {} for table in ("mines", "foes", "relics", "tools", "ships")}
    gutted = base.model_copy(
        update=bare | {"voyage": base.voyage.model_copy(update={"stats": stats})}
    )
    assert {name: SetPuzzle.of(it, gutted) for name, it in base.puzzles.items()} == SHIPPED


def test_what_a_puzzle_names_must_exist():
    with pytest.raises(BadInput, match='there is no foe "kraken_egg", in its kit or in the game'):
        puzzle(foes=["raider", "kraken_egg"])


@pytest.mark.parametrize(
    ("goal", "rows", "moves"),
    [
        ("sweep", ["*..*", "....", "@..."], 2),
        ("hunt", ["!..*", "....", "@..."], 1),
        ("crossing", ["@.*+", "..*+"], 2),
        ("salvage", ["@.*.*+", "..*~~~"], 2),
        ("salvage", ["@.*+.*", "..*~~~"], 2),
    ],
)
def test_each_goal_can_be_a_puzzles(goal, rows, moves):
    other = puzzle(goal=goal, map=rows, foes=[], paths=[], limit=9)
    voyage = begin(other).voyage
    assert len(prove(other).moves) == len(shortest(FullRules(other, voyage, Budget()), 9)) == moves


def test_a_puzzle_is_held_to_its_law():
    law = "loners"
    assert len(prove(puzzle(rule=law, map=["~*_*~~", ".....~", "@.....", "~....*"])).moves) == 2
    with pytest.raises(BadInput, match="breaks the rule that"):
        puzzle(rule=law, map=["~***~~", ".....~", "@.....", "~....."])
