from itertools import product

import pytest

from roguesweeper.engine.clues import BLANK, LEGIBLE_SUMS, Clue, Display, Mark
from roguesweeper.packs.contrast import contrast
from roguesweeper.packs.terms import Goal
from roguesweeper.ui.board.faces import clue_figure, face_of
from roguesweeper.ui.board.layers import Chance, Mine, State
from roguesweeper.ui.board.overlay import Light, Marker, Scenery
from roguesweeper.ui.board.terrain import terrain
from roguesweeper.ui.island.overlay import target_marker
from roguesweeper.ui.look.ascii import to_ascii
from roguesweeper.ui.look.filters import fit
from roguesweeper.ui.look.themes import PALETTES, Depth, Look
from roguesweeper.ui.title.screen import TitleScreen
from tests.ui.driving import playing
from tests.ui.sandbox import Sandbox

CLUES = [
    BLANK,
    *map(Clue.exact, LEGIBLE_SUMS),
    *(Clue(Display.PARITY, value) for value in (0, 1)),
    *(
        Clue(display, value, 1)
        for display in (Display.RANGE, Display.MIRAGE)
        for value in range(10)
    ),
]
TWO, MINE = Clue.exact(2), Mine("✱", "*", None)
STATES = [
    *([], [BLANK], [Clue.exact(0)], [TWO], [TWO, State.FINISHED], [TWO, Marker.chest(3)]),
    *(
        [MINE],
        [MINE, target_marker(Goal.HUNT)],
        [MINE, State.HIT],
        [MINE, State.BLASTED],
        [Mine("◉", "K", None)],
    ),
    *([state] for state in (State.FLAG, State.WRONG_FLAG, State.KNOWN_SAFE, State.REEF)),
    *([Mark(display)] for display in (Display.RANGE, Display.PARITY, Display.MIRAGE)),
    *([Marker.chest(worth)] for worth in (3, 6, 15)),
    *(
        [marker]
        for marker in (
            Marker.chest(6, relic=True),
            target_marker(Goal.SALVAGE),
            target_marker(Goal.CROSSING),
            target_marker(Goal.HUNT),
        )
    ),
    *([State.CURSOR], [TWO, State.CURSOR], [State.COUNTED], [TWO, State.COUNTED]),
    *([TWO, Light.CLUE], [Light.SAFE], [Light.MINE], [Light.AIM], [Chance(2)], [Clue.exact(15)]),
]


def test_every_clue_fits_two_columns_and_no_two_look_alike_even_in_ascii():
    figures = [to_ascii(clue_figure(clue)) for clue in CLUES]
    assert max(map(len, figures)) == 2
    assert len(set(figures)) == len(CLUES)


@pytest.mark.parametrize("depth", [Depth.TRUE, Depth.INDEXED, Depth.SIXTEEN])
@pytest.mark.parametrize("theme", PALETTES)
def test_digits_have_a_contrast_of_four_and_a_half_in_every_state(theme, depth):
    ground = terrain(Look(PALETTES[theme], depth), Scenery(water="#402060", land="#e0e0f0"))
    states = [
        (),
        (State.FINISHED,),
        (State.COUNTED,),
        (State.CURSOR,),
        (target_marker(Goal.SALVAGE),),
    ]
    states += [(light,) for light in Light]
    for value, state, check in product(range(-1, 10), states, (0, 1)):
        face = face_of((Clue.exact(value), *state), ground, check, 2)
        shown = (face.ink, face.paper) if depth is Depth.TRUE else fit(face.ink, face.paper, depth)
        assert contrast(*shown) >= 4.5, (value, state)


@pytest.mark.parametrize("theme", PALETTES)
def test_words_are_readable_on_every_ground(theme):
    palette = PALETTES[theme]
    inks = ("text", "muted", "primary", "gold", "good", "bad", "tide")
    for ink, paper in product(inks, ("background", "surface", "panel")):
        assert contrast(getattr(palette, ink), getattr(palette, paper)) >= 4.5, (ink, paper)


@pytest.mark.parametrize("ascii_only", [False, True])
@pytest.mark.parametrize("depth", [Depth.NONE, Depth.SIXTEEN])
def test_without_shades_every_state_differs_by_glyph_or_attribute(depth, ascii_only):
    ground = terrain(Look(depth=depth, ascii=ascii_only), Scenery())
    seen = {}
    for traits in STATES:
        face = face_of(tuple(traits), ground, 0, 2)
        text = to_ascii(face.line(2)) if ascii_only else face.line(2)
        looks = text, frozenset(face.attributes.split() if text.strip() else ())
        assert seen.setdefault(looks, traits) == traits


@pytest.mark.parametrize("screen", [TitleScreen, Sandbox])
def test_ascii_mode_leaves_nothing_else_on_the_screen(screen):
    with playing(screen, ascii=True) as player:
        assert player.text().isascii()
        player.press("?")
        assert player.text().isascii()


def test_a_stand_in_is_as_wide_as_its_glyph():
    assert to_ascii("╭─é⚑海") == "+-eF??"


def test_no_color_draws_no_colour_and_the_mouse_still_works():
    with playing(TitleScreen, depth=Depth.NONE) as player:
        styles = [segment.style for strip in player.strips() for segment in strip if segment.style]
        assert not any(style.color or style.bgcolor for style in styles)
        assert any(style.reverse for style in styles)
        player.click_text("? help")
        assert "Help: Roguesweeper" in player.text()
