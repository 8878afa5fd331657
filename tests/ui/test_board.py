import pytest
from textual import events

from roguesweeper.engine.actions import Chord, Dig, Flag
from roguesweeper.engine.grid import Grid
from roguesweeper.packs.terms import Goal
from roguesweeper.ui.board.overlay import Light, Marker, Overlay
from roguesweeper.ui.island.overlay import target_marker
from tests.ui.driving import LEFT, MIDDLE, RIGHT, mouse, playing
from tests.ui.sandbox import Sandbox
from tests.ui.snapshots import assert_snapshot


@pytest.fixture
def player():
    with playing(Sandbox, large_cells=False) as player:
        yield player


def test_arrows_hjkl_and_wasd_all_move(player):
    for down, right, up, left in (("down", "right", "up", "left"), "jlkh", "sdwa"):
        player.press(down, right)
        assert player.board.cursor == (2, 1)
        player.press(up, left)
        assert player.board.cursor == (1, 0)


def test_the_cursor_crosses_a_lagoon_follows_the_coast_and_jumps_to_the_edges(player):
    player.press("down", "right", "right", "right")
    assert player.board.cursor == (2, 5)
    player.press("end", "pagedown")
    assert player.board.cursor == (3, 8)
    player.press("down", "down")
    assert player.board.cursor == (4, 7)


def test_n_visits_only_the_unfinished_clues_and_goes_round(player):
    visited = []
    for _ in range(4):
        player.press("n")
        visited.append(player.board.cursor)
    assert visited == [(1, 5), (2, 5), (4, 4), (0, 5)]


def test_each_mouse_button_has_its_move(player):
    player.click_cell((0, 6))
    player.click_cell((1, 6), RIGHT)
    player.click_cell((1, 5))
    player.click_cell((1, 5), MIDDLE)
    player.click_cell((1, 5), LEFT, RIGHT)
    assert player.screen.asked == [Dig((0, 6)), Flag((1, 6)), *[Chord((1, 5))] * 3]


def test_a_drag_and_a_click_on_water_do_nothing(player):
    start, end = player.place_of((1, 7)), player.place_of((1, 8))
    player.send(mouse(events.MouseDown, *start, LEFT), mouse(events.MouseUp, *end, LEFT))
    player.click_cell((2, 3))
    assert player.screen.asked == []


def test_flag_mode_swaps_digging_and_flagging(player):
    player.press("m")
    player.click_cell((1, 6))
    player.click_cell((1, 7), RIGHT)
    assert player.screen.asked == [Flag((1, 6)), Dig((1, 7))]


def test_a_burst_of_200_keys_loses_none_and_keeps_their_order(player):
    player.press("end", *["f", "left", "f", "right"] * 50)
    assert player.screen.asked == [Flag((1, 8)), Flag((1, 7))] * 50


def test_a_paste_makes_no_moves(player):
    player.send(events.Paste("llllllff  x y"))
    assert (player.screen.asked, player.board.cursor) == ([], (1, 0))


def test_a_move_repaints_only_what_it_changes(player):
    painted = []
    player.board.refresh = lambda *regions: painted.extend(regions)
    player.press("right")
    two_cells_and_their_names = 2 * (3 + 1)
    assert sum(region.area for region in set(painted)) == two_cells_and_their_names


def test_an_animation_ends_on_the_same_picture_and_leaves_no_timer():
    with playing(Sandbox, animations=True) as player:
        before = player.strips()
        player.do(player.board.blast, (1, 6))
        player.wait_for(lambda: not player.board.is_animating)
        assert player.strips() == before


def test_with_animations_off_nothing_starts(player):
    player.do(player.board.sparkle, (1, 6))
    assert not player.board.is_animating


def test_a_board_of_100x100_scrolls_to_keep_the_cursor_in_sight():
    rows = "\n".join(["..*" + "." * 97] * 100)
    with playing(lambda: Sandbox(rows, landing=(0, 0))) as player:
        player.press("end", "pagedown", "f")
        assert player.cell_text((99, 99)) == "[⚑]"
        assert "100" in player.text()
        assert "CV" in player.text()
        player.send(mouse(events.MouseScrollUp, 40, 10))
        assert player.board.geometry.rows.stop == 96
        player.click_cell((90, 90), RIGHT)
        assert player.screen.asked[-1] == Flag((90, 90))
        player.click_text("◄")
        assert player.board.geometry.columns.stop < 90


@pytest.mark.parametrize("size", [(80, 24), (100, 30), (120, 40), (200, 60)])
def test_a_click_lands_on_its_cell_at_every_size(size):
    with playing(Sandbox, size) as player:
        player.click_cell((3, 7), RIGHT)
        assert player.screen.asked == [Flag((3, 7))]
        assert "⚑" in player.cell_text((3, 7))


def test_the_board_is_laid_out_again_when_the_window_changes():
    with playing(Sandbox) as player:
        small = player.board.geometry.cell
        player.resize(160, 50)
        assert player.board.geometry.cell.width > small.width


def test_an_island_with_everything_on_it(snapshot):
    frame = Grid.rectangle(9, 5)
    markers = {
        (0, 6): Marker.chest(15),
        (2, 8): target_marker(Goal.SALVAGE),
        (4, 7): Marker.chest(3),
    }
    overlay = Overlay(markers=markers, lights={Light.CLUE: frame.bit((1, 5))})
    setup = {"boosted": frame.bit((3, 7)), "tallied": (frame.row(1),), "safe": frame.mask(markers)}
    with playing(lambda: Sandbox(overlay=overlay, **setup)) as player:
        assert "=1" in player.text()
        assert_snapshot(player, snapshot)
