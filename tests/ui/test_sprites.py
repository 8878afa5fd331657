"""Sprites: how they are read, and that they show on every terminal."""

import pytest
from textual.geometry import Size

from roguesweeper.packs.library import base_content
from roguesweeper.packs.models.sprites import Sprite
from roguesweeper.storage.mods import player_packs
from roguesweeper.ui.look.ascii import to_ascii
from roguesweeper.ui.look.themes import Depth, Look
from roguesweeper.ui.pictures.likeness import Likeness, enlarged, portrait
from roguesweeper.ui.pictures.scenes import NIGHT, Scene
from tests.modding import install

CONTENT = base_content()
INK = "#010203"


@pytest.mark.parametrize("pixels", ["x.\n.x", "x\n x\n", "\n    x  \r\n     x\r\n  ", "\tx\n\t.x"])
def test_indents_and_line_ends_do_not_change_a_sprite(pixels):
    assert Sprite(pixels=pixels, colours={"x": INK}).rows == ((INK, None), (None, INK))


@pytest.mark.parametrize(
    ("pixels", "message"),
    [
        ("ww\nwz", "row 2 of pixels has 'z', which is no colour"),
        ("w" * 33, "33 wide and 1 high"),
        ("w\n" * 17, "1 wide and 17 high"),
        ("...", "nothing in it to draw"),
    ],
)
def test_a_faulty_sprite_is_refused_with_its_cause(pixels, message):
    install("art", f"[sprites.mine]\npixels = '''\n{pixels}'''\n")
    assert message in player_packs().notices[0].lower()


def test_enlarging_doubles_a_sprite_and_rounds_its_steps():
    stair = enlarged(((INK, None, None), (INK, INK, None), (INK, INK, INK)))
    assert [row.count(INK) for row in stair] == [2, 3, 3, 5, 5, 6]


@pytest.mark.parametrize("table", ["events", "ships", "bosses", "foes"])
def test_each_entry_has_a_sprite_that_reads_in_ascii_too(table):
    for entry in getattr(CONTENT, table).values():
        drawn = to_ascii(portrait(CONTENT, entry, Look(ascii=True), "").plain)
        assert entry.sprite, entry.name
        assert "?" not in drawn, entry.name
        assert len(drawn.splitlines()) >= 4, entry.name


@pytest.mark.parametrize("height", range(3, 24))
def test_a_ship_is_never_cropped(height):
    """Its flag is its topmost part."""
    scene = Scene(Size(120, height), Look(depth=Depth.SIXTEEN), CONTENT.seas["deep"], NIGHT, "")
    scene.ship(0.5, Likeness(((INK,), *[("#ffffff",)] * 13)))
    colours = {pixel for row in scene.canvas.pixels for pixel in row}
    assert INK in colours if height >= 7 else any(it[3:5] < "20" < it[1:3] for it in colours)


@pytest.mark.parametrize("key", ["events.castaway", "ships.sloop", "bosses.kraken"])
def test_the_art_that_a_released_mod_patches_in_is_shown(key):
    install("old", f"[patch.{key}]\nart = ['<-o->']\n", format=2)
    content, (table, name) = player_packs().content, key.split(".")
    assert portrait(content, getattr(content, table)[name], Look(), "").plain == "<-o->"
