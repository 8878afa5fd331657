import pytest

from roguesweeper.campaign.dealing import IslandPlan, deal
from roguesweeper.engine.actions import Uncover
from roguesweeper.engine.board import Board, apply
from roguesweeper.engine.errors import BadInput
from roguesweeper.engine.random import Rng
from roguesweeper.generator.examples import worked_example
from roguesweeper.generator.necessity import necessity, without_rule
from roguesweeper.generator.proof import Proof
from roguesweeper.generator.puzzles import generate_under
from roguesweeper.generator.recipe import Placement, Recipe, Shape, Special
from roguesweeper.packs.terms import Goal
from tests.campaign.dealing.referee import first_board, is_all_reachable, needs_a_guess
from tests.kinds import KEG, SEAHORSE
from tests.rules import LAWS, READINGS, RULES, is_lawful, written
from tests.solver.invented import fitting_layouts, ruled_board

NEEDED = [name for name in RULES if name != "chequer"]


@pytest.mark.parametrize("name", NEEDED)
def test_rectangles_obey_their_rule_and_four_in_five_cannot_be_cleared_without_it(name):
    mines, needing = 22 if name == "blocks" else 16, 0
    for number, kinds in enumerate([{}, {}, {KEG: 3}, {SEAHORSE: 1}, {}]):
        plain = mines - sum(kinds.values())
        puzzle = generate_under(RULES[name], 8, 8, plain, seed=name, number=number, kinds=kinds)
        layout, board = puzzle.layout, Board.landed(puzzle.layout, puzzle.start)
        assert is_lawful(layout.setup, layout.mines)
        assert [cells.bit_count() for cells in layout.placed] == [plain, *kinds.values()]
        assert layout.blanks & layout.grid.bit(puzzle.start)
        assert Proof(board, 3).finish()
        needing += not Proof(without_rule(board), 3).finish()
    assert needing >= 4


@pytest.mark.parametrize("name", NEEDED)
def test_an_island_obeys_and_needs_its_rule_in_any_order_of_digs(name):
    guardians = (Special(KEG, 2, Placement.CHEST),)
    for goal, specials in ((Goal.SALVAGE, guardians), (Goal.HUNT, ())):
        rng = Rng.of(name, goal)
        recipe = Recipe(10, 10, Shape.ROUND, 23, 2, 1, specials=specials, rule=RULES[name])
        plan = IslandPlan(recipe, goal, chests=2)
        dealt = deal(plan, rng)
        assert (dealt.rule_dropped, dealt.thinned) == (False, 0)
        assert is_lawful(dealt.layout.setup, dealt.layout.mines)
        assert is_all_reachable(plan, dealt)
        assert not needs_a_guess(plan, dealt, rng)
        assert not Proof(without_rule(first_board(plan, dealt)), 3).finish()


@pytest.mark.parametrize("name", ["riptide", "pairs", "lookout"])
def test_a_rule_is_needed_exactly_when_trying_every_layout_without_it_gets_stuck(name):
    verdicts = set()
    for seed in range(25):
        board = ruled_board(name, Rng.of("needed", name, seed), mines=4, kinds=False)
        blind, safe = without_rule(board), -1
        while safe:
            safe = blind.hidden
            for layout in fitting_layouts(blind.view):
                safe &= layout.safe
            blind, _ = apply(blind, Uncover(safe))
        assert necessity(board).is_needed != blind.cleared
        verdicts.add(blind.cleared)
    assert verdicts == {True, False}


def test_the_chequer_doubles_mines_where_row_and_column_add_up_to_an_odd_number():
    setup = generate_under(RULES["chequer"], 7, 6, 8, seed="s").layout.setup
    odd = [(row, column) for row in range(6) for column in range(7) if (row + column) % 2]
    assert (setup.grid.cells(setup.boosted), setup.boost) == (odd, 2)


@pytest.mark.parametrize(
    ("name", "width", "mines", "cause"),
    [
        ("pairs", 8, 15, "the number of mines must be even, and 15 is not"),
        ("lines", 8, 15, "there must be 16 mines, not 15"),
        ("lines", 9, 16, "as many rows as columns, not 8 and 9"),
        ("loners", 8, 40, "no way to lay 40 plain mines so that no two mines share a side"),
        ("blocks", 8, 9, "try more"),
    ],
)
def test_mines_that_cannot_obey_a_law_are_refused_with_the_cause(name, width, mines, cause):
    with pytest.raises(BadInput, match=cause):
        generate_under(RULES[name], width, 8, mines, seed="s")


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ([{"part": "neighbours", "most": 0}, {"part": "neighbours", "least": 1}], "no mine could"),
        ([{"part": "lines", "mines": 2}, {"part": "lines", "mines": 3}], "take one of these"),
        ([{"part": "neighbours"}], "forbids nothing"),
        ([{"part": "neighbours", "least": 3, "most": 2}], "below least"),
        ([{"part": "shapes", "shapes": [["xx"]], "least": 3}], "only 2 cells"),
        ([{"part": "shapes", "shapes": [["xo"]], "most": 1}], "'o' is not x"),
        ([{"part": "difference", "ring": ["+++", "+o+", "+++"]}], "one \\+ and one -"),
        ([{"part": "sight", "directions": ["o.x"]}], "next to the o"),
    ],
)
def test_a_rule_that_cannot_work_is_refused_as_it_is_read(parts, cause):
    with pytest.raises(ValueError, match=cause):
        written(*parts)


@pytest.mark.parametrize("name", [*LAWS, *READINGS])
def test_every_law_and_reading_has_a_true_worked_example(name):
    (part,) = RULES[name]
    example = worked_example(getattr(part, "reading", part))
    board = example.board
    assert is_lawful(board.layout.setup, board.layout.mines)
    assert example.clue & board.opened
    assert example.safe
    assert not example.safe & ~(board.layout.safe & board.hidden)
    assert not example.mines & ~(board.layout.mines & board.hidden)
