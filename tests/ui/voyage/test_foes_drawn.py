"""How foes, their paths and a preview are drawn, with every kind of terminal."""

from dataclasses import replace
from itertools import product

import pytest

from roguesweeper.engine.clues import BLANK, Clue, Display, Mark
from roguesweeper.foes.fleet import Fleet, Foe
from roguesweeper.foes.kinds import Side
from roguesweeper.foes.paths import through
from roguesweeper.ui.board import pieces
from roguesweeper.ui.board.faces import face_of
from roguesweeper.ui.board.layers import Haunt, Mine, Named, State
from roguesweeper.ui.board.overlay import FoeLook, Marker, Scenery
from roguesweeper.ui.board.pieces import EAST, NORTH, SOUTH, WEST, Flame, Limb, Token, Track
from roguesweeper.ui.board.terrain import terrain
from roguesweeper.ui.board.tiles import tile_of
from roguesweeper.ui.island.foe_words import moves_to
from roguesweeper.ui.look.themes import LIGHT, Depth, Look
from tests.fighting import FIRST, foe, on_the_range
from tests.ui.snapshots import assert_snapshot
from tests.ui.voyage.sailing import aboard, dig, keys_to, view_of, words
from tests.ui.voyage.test_firing import flagged
from tests.voyages import ashore, changed

FOE = FoeLook("r", "♞", "#ff8fd8")
LOOKS = [
    Look(),
    Look(LIGHT),
    Look(ascii=True),
    Look(depth=Depth.SIXTEEN),
    Look(depth=Depth.NONE, ascii=True),
]
GROUNDS = [
    (Clue.exact(3),),
    (Clue.exact(-1),),
    (Clue(Display.RANGE, 12, 1),),
    (Clue.exact(2), State.OLD_CHEST),
    (State.FLAG,),
    (State.FLAG, Named(Mine("K", "K", None)), State.REEF),
    (State.MAYBE,),
    (State.NOTED_SAFE,),
    (State.KNOWN_SAFE,),
    (Marker.chest(4),),
    (Marker.chest(12),),
    (Marker("⌂", "primary"),),
    (Mark(Display.PARITY),),
    (Haunt("∴"),),
    (Mine.plain(), State.CRATER),
]
PIECES = [
    (Token(FOE, 1),),
    (Token(FOE, 3, 1), Token(FOE, 2), Flame.BLAST),
    (Limb(Token(FOE, 9), frozenset([EAST, SOUTH]), frozenset([EAST]), False),),
    (Limb(Token(FOE, 9), frozenset([NORTH]), frozenset(), True),),
    (pieces.Coming(FOE, 12),),
    (Track(FOE, EAST), Track(FOE, NORTH, True), Track(FOE, None), pieces.Shield(True)),
    (Track(FOE, WEST), Flame.BLAST),
]
BOSS = foe(
    "kraken",
    """pips = 20
body = ["...", "xox", "xxx"]
acts = [{ steps = 1, shields = "south" }, { sends = "raider" }]
on_arrival = [{ effect = "damage", amount = 3 }]""",
)


def drawn(traits, on_it, look, width):
    colours = terrain(look, Scenery())
    face = face_of(traits, colours, 0, width)
    return face, tile_of(face, on_it, colours, width)


def afloat(voyage, *foes):
    """Each is a kind, the corners of its path, and what else differs from setting out."""
    kind_of = voyage.view.content.foe_kind
    fleet = Fleet.of(
        [
            replace(Foe.setting_out(number, kind_of(kind), through(corners), 0), **fields)
            for number, (kind, corners, fields) in enumerate(foes)
        ]
    )
    return changed(voyage, visit=replace(voyage.view.visit, fleet=fleet))


def a_fight():
    return afloat(
        flagged(on_the_range(extra=BOSS + foe("swimmer", "friend = true"))),
        ("raider", [(-1, 2), (0, 2), (0, 11)], {"step": 2, "wait": 1}),
        ("boarder", [(4, 5), (3, 5), (3, 0)], {"step": -1, "wait": 3}),
        ("swimmer", [(2, -1), (2, 2)], {}),
        ("kraken", [(1, 10), (1, 7), (3, 7)], {"pips": 14, "acted": 1, "shield": Side.SOUTH}),
    )


@pytest.mark.parametrize("look", LOOKS)
def test_nothing_covers_what_a_cell_shows(look):
    for traits, on_it, width, cursor in product(
        GROUNDS, (*PIECES, (Track(FOE, WEST), Flame.CHAIN)), (3, 4, 5, 9), (0, 1)
    ):
        face, spots = drawn((*traits, *[State.CURSOR] * cursor), on_it, look, width)
        line = "".join(spot.character for spot in spots)
        shown = face.sign + (face.text[:1] if face.is_bare else face.text)
        assert len(line) == width
        assert (shown if len(shown) <= width else face.text) in line, (traits, on_it, width)


@pytest.mark.parametrize("look", LOOKS)
def test_hidden_and_open_ground_differ_under_anything(look):
    for on_it, width in product(PIECES, (3, 5)):
        hidden, blank = (drawn(it, on_it, look, width)[1] for it in ((), (BLANK,)))
        part = (lambda it: it.character) if look.plain else (lambda it: (it.character, it.paper))
        assert list(map(part, hidden)) != list(map(part, blank))


def test_a_foe_stands_out_without_colour_even_on_a_full_cell():
    for traits in GROUNDS:
        spots = drawn(traits, (Token(FOE, 1),), LOOKS[-1], 3)[1]
        assert "reverse" in spots[0].attributes


def test_paths_that_cross_show_both_arrows():
    spots = drawn((Clue.exact(2),), (Track(FOE, EAST), Track(FOE, SOUTH)), Look(), 3)[1]
    assert "".join(spot.character for spot in spots) == "→2↓"


def test_a_foe_then_stands_where_it_was_foretold_and_its_cell_can_be_dug():
    with aboard(on_the_range(("raider", 2))) as player:
        assert "⇒" not in player.text()
        dig(player, (0, 2))
        assert player.cell_text((0, 2)) == "r•2"
        assert "⇒" in player.cell_text((0, 3))
        dig(player, (0, 0))
        assert player.cell_text((0, 3)) == "r•✓"
        assert "→" not in player.cell_text((0, 1))


@pytest.mark.parametrize("delay", [0, 1, 4])
def test_the_moves_to_a_cell_are_those_that_it_takes(delay):
    kind = on_the_range(extra=BOSS).view.content.foe_kind("kraken")
    first = Foe.setting_out(0, kind, through([(0, 0), (0, 5)]), delay)
    for step in range(1, 5):
        fleet = Fleet.of([first])
        for _ in range(moves_to(first, (0, step))):
            assert fleet.foes[0].step < step
            fleet = fleet.advanced()[0]
        assert fleet.foes[0].step == step


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
@pytest.mark.parametrize("depth", [Depth.TRUE, Depth.NONE])
def test_a_foe_off_any_edge_of_the_widest_island_is_in_sight(size, depth):
    voyage = ashore("\n".join(["L.*" + "." * 13, *["." * 16] * 8, "." * 15 + "X"]))
    content = on_the_range(extra=foe("odd").replace('"x"', '"@"')).view.content
    starts = [(-1, 8), (10, 8), (6, -1), (6, 16)]
    foes = [("odd", [start, (6, 8)], {}) for start in starts]
    with aboard(afloat(changed(voyage, content=content), *foes), size=size, depth=depth) as player:
        board = player.board
        assert board.geometry.cell.width >= 3
        assert len(board.geometry.columns) == 16
        assert sum(board.render_line(y).text.count("@") for y in range(board.size.height)) == 4


def test_a_boss_shows_its_pips_and_its_next_act():
    with aboard(a_fight()) as player:
        assert "■" * 14 + "∙" * 6 + "  14" in player.text()
        assert "in 2: sends a Raider" in player.text()
        dig(player, (0, 0), (0, 1))
        assert "Kraken sends a Raider." in words(player)
        assert len(view_of(player).visit.fleet.foes) == 5


@pytest.mark.parametrize(
    "terms",
    [
        pytest.param({}, id="80x24"),
        pytest.param({"size": (120, 40)}, id="120x40"),
        pytest.param({"depth": Depth.NONE, "ascii": True}, id="plain"),
    ],
)
def test_a_fight_looks_as_it_did(terms, snapshot):
    with aboard(a_fight(), **terms) as player:
        player.press(*keys_to(player, FIRST))
        assert_snapshot(player, snapshot)
