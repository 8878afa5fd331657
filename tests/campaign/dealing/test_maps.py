"""An island that is drawn as a map keeps its drawing, and is dealt and proved like any other."""

import re
from dataclasses import replace

import pytest

from roguesweeper.campaign.actions import Travel
from roguesweeper.campaign.ashore.landing import plan_island
from roguesweeper.campaign.dealing import deal
from roguesweeper.campaign.state import Stop
from roguesweeper.campaign.voyage import start
from roguesweeper.engine.board import Board
from roguesweeper.engine.random import Rng
from roguesweeper.generator.necessity import necessity
from roguesweeper.generator.proof import Proof
from roguesweeper.packs.library import base_content
from roguesweeper.packs.models.places import Island, StopKind
from tests.fighting import FOES
from tests.saving import reloaded
from tests.voyages import at_stop, play, small_content

HOOK = """
    ~~.........~
    ~.........X~
    .....~~.....
    ....~~~~~~~~
    ...........~
    @......X...~
    ~..........~
"""
STOP = Stop(StopKind.ISLAND, "hook")


def content(goal="salvage", drawing=HOOK, mark="+"):
    rows = drawing.replace("X", mark).split()
    return small_content(f'[islands.hook]\nname = "Hook"\ngoal = "{goal}"\nmap = {rows}')


@pytest.mark.parametrize(
    ("goal", "mark"), [("salvage", "+"), ("crossing", "+"), ("hunt", "!"), ("sweep", ".")]
)
def test_the_coast_the_landing_and_the_marks_are_as_drawn_and_the_mines_are_dealt(goal, mark):
    deals = [deal(plan_island(content(goal, mark=mark), STOP), Rng(seed)) for seed in range(5)]
    water = [(r, c) for r, row in enumerate(HOOK.split()) for c, it in enumerate(row) if it == "~"]
    for dealt in deals:
        grid, layout = dealt.layout.grid, dealt.layout
        assert (grid.land.bit_count(), any(cell in grid for cell in water)) == (84 - len(water), 0)
        assert (dealt.landing, dealt.thinned) == ((5, 0), 0)
        assert grid.cells(dealt.targets) == ([] if goal == "sweep" else [(1, 10), (5, 7)])
        if goal != "crossing":
            assert dealt.targets & layout.mines == (dealt.targets if goal == "hunt" else 0)
        shown = dealt.targets if goal == "hunt" else 0
        assert Proof(replace(Board.landed(layout, dealt.landing), shown=shown), 2).finish()
    assert len({dealt.layout.mines for dealt in deals}) == len(deals)


def test_what_a_map_leaves_out_is_left_to_the_dealer():
    plan = plan_island(content(drawing=HOOK.replace("@", "."), mark="."), STOP)
    deals = [deal(plan, Rng(seed)) for seed in range(5)]
    assert len({dealt.layout.grid.land for dealt in deals}) == 1
    assert len({(dealt.landing, dealt.targets) for dealt in deals}) > 1


def test_a_map_gives_the_size_and_the_marks_and_is_saved():
    voyage = at_stop(STOP, content())
    hook = voyage.view.content.islands["hook"]
    assert (hook.width, hook.height, hook.marks) == (12, 7, 2)
    assert reloaded(voyage) == voyage


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("....~~~~~~~~", "....~~~", "rows that differ in length"),
        ("....~~~~~~~~", "~~~~~~~~~~~~", "more than one piece"),
        ("@......X", "@._....X", "must draw its mines too"),
        ("@......X", "@...$..X", "has 1 chest; give each its worth"),
        ("@......X", "@......!", "cannot hold '!'"),
        ("@......X", "...@...X", "faces the open sea"),
        ("@......X", ".......X", "needs a @"),
        ("@......X", "@X......", "beside the landing"),
        ("@......X", "@..XXXXX", "more than 5 marks"),
    ],
)
def test_a_map_that_cannot_be_dealt_says_why(old, new, message):
    with pytest.raises(ValueError, match=message):
        content(drawing=HOOK.replace(old, new))


WHOLE = """
    @......~~~
    ....K..~.$
    ..........
    .......*.+
    ..*..$.._.
"""


def drawn_island(drawing=WHOLE, more="", mines='["keg"]'):
    fields = f'goal = "salvage"\nmap = {drawing.split()}\nchests = [9, 2]\nmines = {mines}'
    return small_content(f'{FOES}[islands.hook]\nname = "Hook"\ntier = 3\n{fields}\n{more}')


def landed(content, seed="seed"):
    hook = content.islands["hook"]
    stop = Stop(StopKind.ISLAND, "hook", mines=hook.mines, rule=hook.rule, foes=hook.foes)
    return play(start(content, seed, charts=(((stop,),),)), Travel(0))[0]


def test_a_map_that_draws_its_mines_is_the_same_island_on_every_seed():
    first, second = (landed(drawn_island(), seed) for seed in "ab")
    board, grid = first.board, first.board.grid
    assert board == second.board
    assert [grid.cells(it) for it in board.layout.placed] == [
        [(3, 7), (4, 2)],
        [(1, 4)],
    ]
    assert grid.bit((4, 8)) & board.opened
    assert {it.cell: it.worth for it in first.view.visit.chests} == {(1, 9): 9, (4, 5): 2}
    voyage = at_stop(replace(STOP, mines=("keg",)), drawn_island())
    assert reloaded(voyage) == voyage


def test_drawn_chests_stay_where_they_are_among_dealt_mines():
    undrawn = re.sub(r"[*K_]", ".", WHOLE)
    voyages = [landed(drawn_island(undrawn, mines="[]"), seed) for seed in "abc"]
    for voyage in voyages:
        assert {it.cell: it.worth for it in voyage.view.visit.chests} == {(1, 9): 9, (4, 5): 2}
        assert Proof(voyage.board, 3).finish()
    assert len({voyage.board.layout.mines for voyage in voyages}) > 1


@pytest.mark.parametrize("drawing", [WHOLE, re.sub(r"[*K_]", ".", WHOLE)])
def test_foes_keep_to_drawn_paths_and_there_is_a_way_to_stop_them(drawing):
    more = 'foes = ["raider", "boarder"]\npaths = ["A4 F4 F2 J2", "j1, a1 after 3"]'
    voyage = landed(drawn_island(drawing, more))
    raider, boarder = voyage.view.visit.fleet.foes
    assert (raider.path[5:8], raider.is_on_board) == (((3, 5), (2, 5), (1, 5)), True)
    assert (len(boarder.path), boarder.is_on_board, boarder.wait) == (10, False, 3)
    for move in voyage.solution:
        voyage, _ = play(voyage, *move.actions(voyage.view.board))
    visit = voyage.view.visit
    assert (visit.goal_met, visit.sunk, visit.arrived, visit.hull_lost) == (True, 2, 0, 0)


def test_a_drawn_foe_that_cannot_be_stopped_is_left_out():
    content = drawn_island(more='foes = ["raider", "boarder"]\npaths = ["A4 F4 F2 J2", "B1 A1"]')
    assert [foe.kind.id for foe in landed(content).view.visit.fleet.foes] == ["raider"]


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ('foes = ["raider"]\npaths = ["A1 C3"]', "A1 and C3 share no row or column"),
        ('foes = ["raider"]\npaths = ["A1 Z1"]', "Z1 is off the board"),
        ('foes = ["raider"]\npaths = ["A1 C1 soon"]', "'SOON' is not the name of a cell"),
        ('foes = ["raider"]\npaths = ["A1"]', "from 1 to 60 steps"),
        ('paths = ["A1 C1"]', "give each foe its path"),
        ("extra_kinds = 1", "its mines are drawn"),
    ],
)
def test_a_mistake_in_what_is_drawn_is_named(more, message):
    with pytest.raises(ValueError, match=message):
        drawn_island(more=more)


SQUARE = ["@......", *["......."] * 5]
PATCHES = [".......", "...aa..", "...aa..", "bb.....", "bbb..cc", ".....cc"]


def test_a_dealt_map_shows_the_totals_of_its_regions_and_needs_them():
    island = Island(name="Quilt", goal="sweep", map=SQUARE, regions=PATCHES, mine_percent=24)
    content = base_content().model_copy(update={"islands": {"quilt": island}})
    plan = plan_island(content, Stop(StopKind.ISLAND, "quilt"))
    board = deal(plan, Rng.of("quilt")).first_board(plan.goal)
    regions = board.layout.setup.regions
    assert [board.grid.cells(cells)[0] for cells in regions] == [(1, 3), (3, 0), (4, 5)]
    assert dict(board.view.tallies) == {it: (it & board.layout.mines).bit_count() for it in regions}
    assert necessity(board).is_needed


@pytest.mark.parametrize(
    ("regions", "cause"),
    [
        (PATCHES[1:], "6 rows of 7"),
        ([row.replace("b", "d") for row in PATCHES], "has no b"),
        ([row.replace("b", "B") for row in PATCHES], "cannot hold 'B'"),
        (["ddddddd", *PATCHES[1:]], "a whole row or column as d"),
        (SQUARE[1:2] * 6, "has no a"),
    ],
)
def test_regions_that_cannot_be_shown_are_refused(regions, cause):
    with pytest.raises(ValueError, match=cause):
        Island(name="Quilt", goal="sweep", map=SQUARE, regions=regions)
