import io

import pytest

from roguesweeper import BadInput
from roguesweeper.engine.notation import read_layout
from roguesweeper.formats.playable import read_playable
from roguesweeper.formats.writers import WRITERS
from tests.formats.shapes import Game, layout, position

GAMES = [Game(seed) for seed in range(30)]


def written(name, game):
    data = WRITERS[name].write(game.truth, game.start)
    return data.encode() if isinstance(data, str) else data


@pytest.mark.parametrize("name", WRITERS)
def test_what_is_written_is_read_back(name):
    for game in GAMES:
        assert layout(written(name, game)) == layout(written(name, game), name) == game.rows


@pytest.mark.parametrize("name", ["discord", "leetcode", "tatham"])
def test_a_format_with_room_for_the_start_keeps_its_opening(name):
    for game in GAMES:
        assert position(written(name, game)).view.rows() == game.view.rows()
        truth, start = read_playable(io.BytesIO(written(name, game)))
        assert truth.mines == game.truth.mines
        assert truth.cascade(truth.grid.bit(start)) == game.view.opened


def test_mbf_is_width_height_count_then_x_and_y():
    assert WRITERS["mbf"].write(read_layout("..*\n*.."), (0, 0)).hex() == "0302000202000001"


def test_an_unmasked_tatham_id_is_a_bit_a_cell():
    assert layout("3x2:0,0,u30") == ["..*", "*.."]
    assert layout("https://example.org/mines.html#3x2n2%3A0%2C0%2Cu30") == ["..*", "*.."]


def test_a_file_to_play_holds_one_board():
    with pytest.raises(BadInput, match="several boards"):
        read_playable(io.BytesIO(b"3x2:0,0,u30\n3x2:0,0,u30\n"))
