import re
import tomllib
from dataclasses import replace
from datetime import date
from io import BytesIO

import pytest

from roguesweeper.classic.advice import advise
from roguesweeper.classic.game import Status
from roguesweeper.classic.replays import given
from roguesweeper.classic.terms import PRESETS, Terms
from roguesweeper.engine.notation import cell_name, read_layout
from roguesweeper.engine.notes import Notes
from roguesweeper.formats.playable import read_playable
from roguesweeper.solver.deduction import deduce
from roguesweeper.storage.classic_format import ClassicFile, from_table, to_table
from roguesweeper.storage.settings import Settings, load_settings
from roguesweeper.storage.toml_text import dump
from roguesweeper.ui.app import Roguesweeper
from roguesweeper.ui.classic import screen, session
from roguesweeper.ui.classic.boards import BoardsScreen
from roguesweeper.ui.classic.screen import ClassicScreen
from roguesweeper.ui.look.themes import Depth
from tests.ui.driving import RIGHT, playing
from tests.ui.snapshots import assert_snapshot

BEGINNER = PRESETS["beginner"]


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Time stands still until a test moves it."""

    class Clock(date):
        seconds = 0

        @classmethod
        def today(cls):
            return date(2030, 1, 2)

    monkeypatch.setattr(session, "monotonic", lambda: Clock.seconds)
    monkeypatch.setattr(session, "date", Clock)
    return Clock


def classic(terms=BEGINNER, **options):
    return playing(lambda: ClassicScreen(terms, "gull"), **options)


def game_of(player):
    player.screen.session.tick()
    return player.screen.session.game


def clear(player):
    while not (game := game_of(player)).is_over:
        player.click_cell(game.board.grid.cells(game.board.hidden & game.board.layout.safe)[0])


def test_a_win_sets_a_best_time_that_the_list_of_boards_shows(clock, snapshot):
    with classic() as player:
        clock.seconds += 100
        player.press("space")
        clock.seconds += 12.5
        clear(player)
        clock.seconds += 100
        assert game_of(player).milliseconds == 12_500
        assert "Cleared in 0:12.50" in player.text()
        assert "A new best time!" in player.text()
        player.press("z")
        assert "1. 0:12.50" in player.text()
        assert_snapshot(player, snapshot)


def test_a_pause_stops_the_clock_and_hides_the_board(clock):
    with classic() as player:
        player.press("space")
        player.click_text("time 0:00")
        clock.seconds += 60
        assert player.board.view.opened == 0
        player.press("space")
        clock.seconds += 2
        assert player.board.view.opened
        player.press("?")
        clock.seconds += 60
        player.press("escape")
        clock.seconds += 1
        assert game_of(player).milliseconds == 3000


def test_a_game_left_midway_resumes_with_its_time_even_after_another_board(clock):
    with classic() as player:
        player.press("space", "home", "pageup", "f")
        clock.seconds += 7
        left = game_of(player)
        player.press("escape")
    with classic(PRESETS["expert"]) as player:
        player.press("space", "z")
        assert "resume at 0:07" in player.text()
        player.click_text("Beginner")
        assert game_of(player) == left


def test_a_hit_is_explained_with_the_mines_and_wrong_flags_in_sight(snapshot):
    with classic() as player:
        player.press("space")
        board = game_of(player).board
        mine, *others = board.grid.cells(board.layout.mines)
        wrong = board.grid.cells(board.hidden & board.layout.safe)[-1]
        player.click_cell(wrong, RIGHT)
        player.click_cell(mine)
        assert f"Game over. {cell_name(mine)} " in player.text()
        assert "✗" in player.cell_text(wrong)
        assert all("✱" in player.cell_text(cell) for cell in others)
        assert_snapshot(player, snapshot)
        player.press("r")
        assert game_of(player).status is Status.READY


def test_a_hint_shows_where_to_look_then_why_and_costs_the_record():
    with classic() as player:
        player.press("space", "t")
        assert "Look at the lit clues" in player.text()
        assert "✓" not in player.text()
        player.press("t")
        assert "✓" in player.text()
        clear(player)
        assert player.screen.session.best_times == []
        assert "An assisted game sets no record" in player.text()


def test_the_odds_follow_the_game_until_they_are_switched_off():
    with classic(PRESETS["expert"]) as player:
        player.press("o", "space", "home")
        assert "% likely to be a mine" in player.text()
        assert game_of(player).assisted
        assert player.cell_text((0, 0)).strip() == "∙"
        view = game_of(player).view
        by_a_clue = view.grid.cells(view.grid.grow(view.opened) & view.hidden)
        assert "∙" not in "".join(map(player.cell_text, by_a_clue))
        player.press("o")
        assert "likely" not in player.text()


def test_the_bot_plays_to_a_win_past_a_wrong_flag(monkeypatch):
    monkeypatch.setattr(screen, "BOT_PACES", (0, 0))
    with classic() as player:
        player.press("space")
        board = game_of(player).board
        player.click_cell(board.grid.cells(board.hidden & board.layout.safe)[0], RIGHT)
        player.press("b")
        assert (game_of(player).status, game_of(player).assisted) == (Status.WON, True)


def test_a_board_that_cannot_be_made_fair_is_offered_with_guesses():
    terms = Terms(2, 12, 3)
    with classic(terms) as player:
        player.press("space")
        assert "No fair board" in player.text()
        player.press("y", "space")
        assert game_of(player).terms == replace(terms, guess_free=False)
        assert game_of(player).board.opened


def test_a_custom_board_is_typed_or_clicked_and_too_many_mines_names_the_limit(snapshot):
    with playing(BoardsScreen) as player:
        player.click_text("Another size")
        player.press(*"20", "enter", *"10", "enter", *"500")
        assert "from 1 to 191 mines" in player.text()
        assert_snapshot(player, snapshot)
        player.click_text("Play")
        player.press("up", "backspace")
        player.click_text("»")
        player.click_text("Play")
        assert game_of(player).terms == Terms(20, 10, 60)


@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=["snug", "roomy"])
def test_expert_is_wholly_in_sight(size, snapshot):
    with classic(PRESETS["expert"], size=size) as player:
        player.press("space", "t", "t")
        assert player.board.geometry.shows((0, 0))
        assert player.board.geometry.shows((15, 29))
        assert_snapshot(player, snapshot)


def lose(player):
    board = game_of(player).board
    player.click_cell(board.grid.cells(board.layout.mines)[0])


def test_a_seed_whose_mines_were_seen_sets_no_record():
    with classic() as player:
        player.press("space")
        lose(player)
        player.press("r", "space")
        second = game_of(player).seed
        lose(player)
    with classic() as player:
        assert "You have played this seed" in player.text()
        player.press("space")
        clear(player)
        assert "Practice sets no record" in player.text()
        assert player.screen.session.best_times == []
        player.press("r")
        assert game_of(player).seed != second
        assert not game_of(player).practice


def test_a_new_board_is_never_one_that_was_left_midway():
    seeds = set()
    for _ in range(2):
        with classic() as player:
            player.press("r", "space")
            seeds.add(game_of(player).seed)
    assert len(seeds) == 2


def test_a_board_from_a_file_can_be_lost_at_once_and_is_resumed_from_the_list():
    game = given(read_layout("..*\n..."), None)
    with playing(lambda: ClassicScreen(given=game)) as player:
        assert "this board needs a guess" in player.text()
        player.click_cell((0, 2))
        player.press("u")
        player.click_cell(game.start)
        left = game_of(player)
        player.press("z")
        player.click_text("From a file")
        assert (game_of(player), left.status) == (left, Status.PLAYING)
        assert player.screen.session.file.last == BEGINNER


def test_undo_and_the_same_board_again_by_mouse_count_one_loss():
    with classic() as player:
        player.press("space")
        layout = game_of(player).board.layout
        lose(player)
        player.click_text("u undo")
        assert "✱" not in player.text()
        assert "practice" in player.lines()[0]
        lose(player)
        player.click_text("e again")
        assert "✓" in player.cell_text((4, 4))
        player.press("space")
        clear(player)
        assert game_of(player).board.layout == layout
        own = player.screen.session.file.statistics_of(BEGINNER)
        assert (own.games, own.wins) == (1, 0)


def test_the_seed_is_shown_and_copied_and_the_board_only_at_the_end():
    with classic() as player:
        player.press("space")
        player.click_text("gull")
        player.press("enter")
        assert player.app.clipboard == "gull"
        player.click_text("Copy the command")
        player.click_text("Copy the board")
        assert player.app.clipboard == "roguesweeper classic beginner --seed=gull"
        player.press("escape")
        lose(player)
        player.press("y")
        player.click_text("Copy the board")
        copied = read_playable(BytesIO(player.app.clipboard.encode()))
        player.press("escape")
        assert (copied.layout.mines, copied.start) == (game_of(player).board.layout.mines, (4, 4))


def test_3bv_and_a_hidden_clock_are_shown_only_at_the_end(clock):
    with classic() as player:
        player.press("space", "x")
        clock.seconds += 7
        player.press("p", "p")
        assert "0:07" not in player.text()
        assert "3BV" not in player.lines()[0]
        assert re.search(r"least digs +- ", player.text())
        assert not load_settings()[0].clock
        lose(player)
        assert re.search(r"time 0:07.00  3BV \d+/\d+", player.lines()[0])


def test_words_about_wrong_flags_go_when_the_flags_are_put_right():
    game = given(read_layout("*...\n...*\n*..."), (0, 1))
    with playing(lambda: ClassicScreen(given=game)) as player:
        player.press("space", "left", "f", "down", "f", "up", "right", "space")
        assert "cannot all be right" in player.text()
        player.click_cell((1, 0), RIGHT)
        assert "cannot all be right" not in player.text()
    with classic() as player:
        player.press("space")
        safe = advise(game_of(player).view, (4, 4)).cell
        player.press("t", "t")
        player.click_cell(safe, RIGHT)
        assert "is wrong" in player.screen._remark.words.plain
        player.click_cell(safe, RIGHT)
        assert "is wrong" not in player.screen._remark.words.plain


def test_statistics_chart_the_wins_of_each_size(clock, snapshot):
    with classic() as player:
        for seconds in (20, 12, 15):
            player.press("space")
            clock.seconds += seconds
            clear(player)
            player.press("r")
        player.press("space", "r", "y", "z")
        player.click_text("Statistics")
        assert "3 (75%)" in player.text()
        assert_snapshot(player, snapshot)
        player.click_text("►")
        assert "Intermediate, 16x16" in player.text()


def test_leaving_a_game_that_could_not_be_saved_asks_first(home):
    home.write_text("a file where the folder should be")
    with classic() as player:
        player.press("space", "escape")
        assert "Not saved" in player.text()
        player.press("n")
        assert "NOT SAVED" in player.text()


def test_help(snapshot):
    with classic() as player:
        player.press("?")
        assert_snapshot(player, snapshot)


def test_the_picture_of_a_game_down_to_its_colours(snap_compare):
    app = Roguesweeper(lambda: ClassicScreen(BEGINNER, "gull"), Depth.TRUE)
    app.apply_settings(Settings(animations=False))
    assert snap_compare(app, press=["space", "n"])


def test_notes_are_kept_with_the_game_and_a_clue_flags_round_itself():
    with classic() as player:
        player.press("space")
        view = game_of(player).view
        first, second = view.hidden_cells()[0], view.hidden_cells()[-1]
        for cell, key in ((first, "."), (second, "q")):
            player.do(player.board.move_to, cell)
            player.press(key)
        step = deduce(view, tier=1).steps[0]
        player.click_cell(step.clues[0], RIGHT)
        game = game_of(player)
    assert set(view.grid.cells(game.board.flags)) == step.mines != set()
    assert game.board.notes == Notes(view.grid.bit(first), view.grid.bit(second))
    saved = tomllib.loads(dump(to_table(ClassicFile(games=(game,)))))
    assert from_table(saved).games[0].board == game.board


def test_a_hint_of_several_deductions_is_walked_both_ways():
    with classic() as player:
        player.press("space", "t", "t")
        assert " 1/2 " in player.text()
        player.press("t")
        assert " 2/2 " in player.text()
        player.press("backspace")
        assert " 1/2 " in player.text()


def test_clicks_that_do_nothing_count_against_efficiency():
    with classic() as player:
        player.click_cell((4, 4))
        view = player.screen.session.game.view
        clue = view.grid.cells(view.opened & view.grid.grow(view.hidden))[0]
        for cell, *buttons in (((4, 4),), ((4, 4), RIGHT), (clue,)):
            player.click_cell(cell, *buttons)
        game = player.screen.session.game
    assert (game.view, game.clicks) == (view, 4)
