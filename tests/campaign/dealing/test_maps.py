"""An island that is drawn as a map keeps its drawing, and is dealt and proved like any other."""

from dataclasses import replace

import pytest

from roguesweeper.campaign.ashore.landing import plan_island
from roguesweeper.campaign.dealing import deal
from roguesweeper.campaign.state import Stop
from roguesweeper.engine.board import Board
from roguesweeper.engine.random import Rng
from roguesweeper.generator.proof import Proof
from roguesweeper.packs.models.places import StopKind
from tests.saving import reloaded
from tests.voyages import at_stop, small_content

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
        ("@......X", "@.*....X", "cannot hold '\\*'"),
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
