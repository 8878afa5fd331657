"""No size of window crashes a screen. A dialog's visit also draws the screen under it."""

from contextlib import contextmanager
from itertools import cycle, product

import pytest
from textual.geometry import Size

from roguesweeper.campaign.actions import Sail
from roguesweeper.classic.game import apply
from roguesweeper.classic.replays import given
from roguesweeper.classic.terms import PRESETS
from roguesweeper.engine.actions import Dig
from roguesweeper.engine.notation import read_layout
from roguesweeper.session import Session
from roguesweeper.storage.profiles import update_profile
from roguesweeper.ui import routes
from roguesweeper.ui.app import screen_of
from roguesweeper.ui.kit.screen import ROOMY, SMALLEST
from roguesweeper.ui.look.themes import Look
from roguesweeper.ui.mods.trial_setup import set_up
from roguesweeper.ui.pictures import scenes
from roguesweeper.ui.widgets.menu import Menu
from roguesweeper.ui.widgets.text import literal
from tests.modding import RELIC, install
from tests.reviews import play_run
from tests.saved_runs import put_run, voyage_in
from tests.ui.driving import playing
from tests.ui.home_port.visitor import veteran
from tests.ui.voyage.test_scored import in_port
from tests.vocabulary.scored import GOAL, HIT, ONE_ONE, ONE_TWO_ONE, scored
from tests.voyages import small_content

TOO_LOW = [*zip(cycle((80, 1, 2, 40, 79, 7)), range(1, SMALLEST[1]))]
"""These only clip the layout of `SMALLEST`, so screens take turns at all but the extremes."""
EVERY_HEIGHT = [*zip(cycle((80, 79, 81, 97)), range(SMALLEST[1], ROOMY[1])), ROOMY, (260, 70)]
"""Each height up to the roomy layout's, with a spread of widths, and then a very large window."""


def run_in(phase):
    return lambda: routes.OpenRun(Session.unsaved(voyage_in(phase)))


def after(prepare, route):
    return lambda: (prepare(), route())[1]


def with_a_mod():
    install("shiny", RELIC)
    return routes.Mods()


def with_a_past(route):
    return after(lambda: update_profile(lambda _: veteran()), route)


def reviewed_run():
    return routes.Review(play_run("run", ONE_TWO_ONE, ONE_ONE, HIT, GOAL, Sail()))


def lost_game():
    game = given(read_layout(".*.*.\n.....\n....."), (2, 0))
    for cell in ((2, 0), (0, 1)):
        game, _ = apply(game, Dig(cell))
    return routes.ClassicReview(game)


def a_port():
    return routes.OpenRun(Session.unsaved(in_port()))


VISITS = {
    "HelpScreen": (routes.Title, "help"),
    "Rebind": (routes.Settings, "bottom", "up", "choose"),
    "SeedDialog": (routes.NewVoyage, "Seed"),
    "RankDialog": (with_a_past(routes.NewVoyage), "Rank"),
    "TaleScreen": (routes.NewVoyage, "Set sail"),
    "ChartScreen": (routes.DailyVoyage,),
    "IslandScreen": (after(lambda: put_run("run"), routes.SavedRun),),
    "Inspector": (run_in("boss"), "inspect"),
    "SailDialog": (run_in("island"), "sail"),
    "TallyNotice": (lambda: routes.OpenRun(Session.unsaved(scored())), "sail", "yes"),
    "OfferDialog": (run_in("offer"),),
    "GiveUpDialog": (a_port, "Sell back"),
    "RackDialog": (a_port, "rack"),
    "RefitDialog": (a_port, "Improve"),
    "SeaEventScreen": (run_in("event"),),
    "EndingScreen, won": (run_in("won"),),
    "EndingScreen, sunk": (run_in("sunk"),),
    "LessonScreen": (routes.Tutorial,),
    "RunsScreen": (after(lambda: put_run("run"), routes.SavedRuns),),
    "HarbourScreen": (routes.Harbour,),
    "ChallengesScreen": (routes.Challenges,),
    "ShareDialog": (with_a_past(routes.Logbook), "choose"),
    "CustomBoard": (routes.ClassicBoards, "Another size"),
    "StatisticsDialog": (lambda: routes.Classic(PRESETS["expert"], "gull"), "choose", "statistics"),
    "SeedDialog, in Classic": (routes.Classic, "seed"),
    "IslandsScreen": (reviewed_run,),
    "ReviewScreen": (lost_game,),
    "RetryScreen": (reviewed_run, "choose", "previous_clue", "choose"),
    "PuzzleList": (routes.Puzzles,),
    "CodeDialog": (routes.Puzzles, "open_code"),
    "PuzzleScreen": (routes.Puzzles, "After You"),
    "BookScreen": (routes.PatternBook,),
    "DrillScreen": (lambda: routes.Drills("patterns.1-2-1", "test"),),
    "WhereToPack": (with_a_mod, "pack"),
    "WhatToInstall": (with_a_mod, "Install a mod"),
    "_Picker": (with_a_mod, "try"),
    "TrialScreen": (lambda: routes.to_trial(set_up(["keg"], "seed")),),
    "TrialEventScreen": (lambda: routes.to_trial(set_up(["event:castaway"], "seed")),),
}
"""A screen's class, with the route and the steps that lead to it: actions, or a menu's labels."""


def take(player, step):
    """Not by keys, which too small a window ignores."""
    if step.islower():
        player.do(player.screen.call_next, player.screen.press, step)
        return
    menu = player.screen.query_one(Menu)
    item = next(item for item in menu.items if step in literal(item.label).plain)
    player.do(menu.select, item.value)
    player.do(menu.action_choose)


@contextmanager
def visiting(name, size):
    make_route, *steps = VISITS[name]
    route = make_route()
    with playing(lambda: screen_of(route), size) as player:
        for step in steps:
            take(player, step)
        assert type(player.screen).__name__ == name.split(",")[0]
        yield player


@pytest.mark.parametrize("name", VISITS)
def test_a_screen_opens_in_no_room_and_bears_every_height(name):
    with visiting(name, (1, 1)) as player:
        player.resize(40, 10)
        assert "window is too small" in player.text()
        turn = [*VISITS].index(name) % 7
        for size in (*TOO_LOW[:2], *TOO_LOW[2:-1][turn::7], TOO_LOW[-1], *EVERY_HEIGHT):
            player.resize(*size)
        assert "window is too small" not in player.text()


@pytest.mark.parametrize(
    ("name", "size"), [("HelpScreen", (1, 1)), ("GiveUpDialog", (80, 21)), ("Inspector", (260, 70))]
)
def test_the_size_at_which_a_screen_opened_leaves_no_trace(name, size):
    def text_after_opening_at(size):
        with visiting(name, size) as player:
            player.resize(*SMALLEST)
            return player.text()

    assert text_after_opening_at(size) == text_after_opening_at(SMALLEST)


@pytest.mark.parametrize("has_blocks", [True, False])
def test_a_picture_fits_any_room_that_a_screen_leaves_it(has_blocks):
    sea = small_content().seas["shallows"]
    for size in product((1, 9, 80), range(1, 13)):
        scene = scenes.Scene(Size(*size), Look(ascii=not has_blocks), sea, scenes.NIGHT, "test")
        scene.harbour()
        scene.ship(0.3)
        scene.wreck(0.6)
        assert [scene.canvas.strip(y).cell_length for y in range(size[1])] == [size[0]] * size[1]
