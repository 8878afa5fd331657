"""Giving, taking, transforming and improving relics, and one that cannot be sold."""

import pytest

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.items import Item
from roguesweeper.campaign.state import Port
from roguesweeper.engine.errors import Refused
from tests.vocabulary.scenes import PORT, after, arrived, doing, game, used
from tests.vocabulary.scored import relic
from tests.vocabulary.words import covers, each
from tests.voyages import changed

BETTER = "improvements = [{ price = 9 }]"
OTHERS = (
    relic("oar", f'tags = ["Wood"]\n{BETTER}')
    + relic("mast", f'tags = ["Wood"]\n{BETTER}')
    + relic("bell")
    + relic("pearl", 'rarity = "rare"')
)
RACK = ("bell", "oar", "mast")


@each(
    "effect",
    ("effect", "fields", "rack", "words"),
    [
        ("gain_relic", 'relic = "pearl"', "bell oar mast pearl", "take Pearl aboard"),
        ("gain_relic", 'rarity = "rare"', "bell oar mast pearl", "take a random rare relic aboard"),
        ("lose_relic", 'relic = "oar"', "bell mast", "lose Oar"),
        ("lose_relic", 'which = "all", tag = "Wood"', "bell", "lose all your Wood relics"),
        (
            "transform_relic",
            'tag = "Wood", into = "pearl"',
            "bell pearl mast",
            "turn your first Wood relic into Pearl",
        ),
        (
            "transform_relic",
            'rarity = "rare"',
            "pearl oar mast",
            "turn your first relic into a random rare one",
        ),
    ],
)
def test_an_effect_on_the_rack(effect, fields, rack, words):
    both = f'{{ effect = "gain_coins" }}, {{ effect = "{effect}", {fields} }}'
    view = used(both, extra=OTHERS, relics=RACK)
    assert view.relics == tuple(rack.split())
    assert view.content.tools["gadget"].do[1].describe(view.content) == words


def test_improving_passes_over_relics_that_cannot_be_improved():
    view = used('{ effect = "improve_relic", count = 2 }', extra=OTHERS, relics=RACK)
    assert view.levels == {"oar": 1, "mast": 1}


def test_a_relic_that_is_given_leaves_the_shelves():
    giver = 'reactions = [{ on = "buy", do = [{ effect = "gain_relic", relic = "pearl" }] }]'
    wares = (Item("relics", "bell"), Item("relics", "pearl"))
    voyage = changed(arrived(PORT, giver, extra=OTHERS, coins=99), port=Port(wares))
    view = after(voyage, do.Buy(wares[0]))
    assert (view.relics, view.port.wares) == (("charm", "bell", "pearl"), ())


def test_an_unsellable_relic_is_neither_sold_nor_given_up():
    charm, bell = Item("relics", "charm"), Item("relics", "bell")
    voyage = changed(arrived(PORT, "sellable = false", extra=OTHERS, coins=99), port=Port((bell,)))
    for state, action in (
        (voyage, do.Sell(charm)),
        (voyage, do.Buy(bell, selling="charm")),
        (changed(voyage, offers=((bell,),)), do.Take(bell, dropping="charm")),
    ):
        with pytest.raises(Refused, match="Charm cannot be sold or given up"):
            after(state, action)


@covers("effect", "uncover")
def test_a_tool_touches_the_area_that_is_drawn_for_it():
    from_aim = doing('{ effect = "uncover" }') + '\narea = ["x..", ".o.", "..x"]'
    content = game(tool=from_aim)
    assert "uncover the 3 cells of its figure" in content.tools["gadget"].describe(content)
    drawing = "L*.*.X ****** *.*.*."
    before = used('{ effect = "gain_coins" }', drawing)
    view = used('{ effect = "uncover", cells = { area = ["x..", ".o.", "..x"] } }', drawing, (1, 3))
    assert view.board.grid.cells(before.board.hidden & ~view.board.hidden) == [
        (0, 2),
        (1, 3),
        (2, 4),
    ]
    assert content.tools["gadget"].do == view.content.tools["gadget"].do
