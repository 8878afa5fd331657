"""The review's screens, by keyboard and by mouse at 80x24."""

from dataclasses import replace

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.profile import Profile
from roguesweeper.campaign.sightings import Sightings
from roguesweeper.classic.replays import given
from roguesweeper.engine.notation import read_layout
from roguesweeper.session import Session
from roguesweeper.solver.grading.grades import InsightPattern
from roguesweeper.storage.saves import delete_run
from roguesweeper.ui.classic.screen import ClassicScreen
from roguesweeper.ui.home_port.logbook import LogbookScreen, open_logbook
from roguesweeper.ui.review.screen import ReviewScreen
from roguesweeper.ui.voyage.opening import screen_for
from tests.fighting import KEG, LONE, WAITS, on_the_range
from tests.reviews import FOUGHT, landed_at, log_after, play_on, play_run
from tests.saved_runs import WINNING, put_run
from tests.ui.driving import playing
from tests.vocabulary.scored import GOAL, HIT, LUCKY, ONE_ONE, ONE_TWO_ONE, SECOND_ONE_ONE
from tests.voyages import small_content

EVENTFUL = (ONE_TWO_ONE, ONE_ONE, LUCKY, HIT, GOAL, do.Sail())


def reviewing():
    return playing(lambda: ReviewScreen(log_after(*EVENTFUL)))


def test_stepping_through_the_digs_and_jumping_to_each_slip():
    with reviewing() as player:
        assert "2 insights   ○ 1 missed   ? 1 lucky   ✗ 1 hit" in player.text()
        player.press("right")
        assert "Dig 1, C1  ✦ 1-2-1  depth 2 · wind 1 → 3" in player.text()
        for words in ("T1 was not proved safe", "Dig 4, U1  ✗ hit", "Missed: 1-1", "? lucky"):
            player.press("n")
            assert words in player.text()


def test_a_missed_insight_is_kept_back_and_can_be_tried_for_nothing():
    with reviewing() as player:
        player.press("N")
        assert "Can you see it now?" in player.text()
        assert "N1" not in player.text()
        player.click_text("try it")
        player.click_cell((0, 11))
        assert "That was a mine." in player.text()
        player.click_cell(SECOND_ONE_ONE.cell)
        assert "N1  ✦ 1-1  Well seen!" in player.text()
        player.press("escape", "t")
        assert "Can you see it now?" not in player.text()
        assert "safe" in player.text()


def test_a_missed_shot_is_kept_back_and_can_be_fired_for_nothing():
    log = log_after(*WAITS[:4], voyage=on_the_range(("raider", 9)))
    with playing(lambda: ReviewScreen(log)) as player:
        assert "! 1 got through   ○ 1 missed shot" in player.text()
        player.press("n")
        assert "would have sunk the Raider" in player.text()
        assert "I2" not in player.text()
        player.click_text("try it")
        for cell, keys, words in (
            (LONE, "z", "Firing B2 would harm no foe."),
            ((1, 10), "zz", "K2 had to be safe."),
            (KEG, "z", "Firing I2 would sink the Raider"),
        ):
            player.board.move_to(cell)
            player.press(*keys)
            assert words in player.text()


def test_a_way_to_stop_every_foe_is_stepped_through():
    log = log_after(voyage=landed_at(FOUGHT[0], "gull"))
    with playing(lambda: ReviewScreen(log)) as player:
        player.click_text("stop them all")
        assert "A way to stop every foe" in player.text()
        player.press("end")
        while "In the same move" in player.text():  # An insight that the last fire swept up.
            player.press("left")
        assert "went off, and sank" in player.text()


def test_a_click_on_the_strip_shows_that_dig():
    with reviewing() as player:
        y = next(y for y, line in enumerate(player.lines()) if line.startswith("  ✦  ✦"))
        player.click(player.lines()[y].index("?"), y)
        assert "Dig 3, T1" in player.text()


def test_from_the_chart_and_back():
    play_run("run", *EVENTFUL)
    with playing(lambda: screen_for(Session.open("run"))) as player:
        chart = player.screen
        player.click_text("review")
        assert "Insights found: 2 of 3" in player.text()
        player.click_text("review this island")
        assert isinstance(player.screen, ReviewScreen)
        player.press("escape", "escape")
        assert player.screen is chart


def test_from_the_ending_and_from_the_logbook_after_the_save_has_gone():
    put_run("run", "boss")
    play_on("run", *WINNING)
    with playing(lambda: screen_for(Session.open("run"))) as player:
        player.click_text("Review the digs")
        assert "Goal met" in player.text()
    delete_run("run")
    with playing(open_logbook) as player:
        player.press("R")
        assert "Goal met" in player.text()


def test_classic_is_reviewed_only_once_it_is_over():
    game = given(read_layout(".*.*.\n.....\n....."), (2, 0))
    with playing(lambda: ClassicScreen(given=game)) as player:
        player.click_cell((2, 0))
        player.click_cell((0, 2))
        assert "review" not in player.screen.live_actions()
        player.click_cell((0, 1))
        player.click_text("review")
        assert "1 insight   ✗ 1 hit" in player.text()


def test_the_logbook_shows_how_a_pattern_has_changed():
    def voyage(number, found):
        return Sightings(
            f"{number:016x}", 1, {InsightPattern.ONE_TWO: 10}, {InsightPattern.ONE_TWO: found}
        )

    profile = replace(Profile(), sightings=(voyage(1, 2), voyage(2, 4), voyage(3, 9)))
    with playing(lambda: LogbookScreen(small_content(), profile)) as player:
        player.click_text("Patterns")
        for words in ("15/30 ▲", "there 30 times, and you found 15", "30%", "90%", "more often"):
            assert words in player.text()
