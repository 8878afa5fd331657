from roguesweeper.campaign.ashore.costs import dig_cost
from roguesweeper.engine.actions import Dig
from tests.voyages import ashore, play, small_content

KNIGHT = """
[relics.knight]
name = "Knight"
price = 50
modifiers = [{ stat = "dig_cost", multiply = 0, if = [{ check = "cell", is = "knights_move" }] }]
"""


def free_digs(voyage):
    view = voyage.view
    return [cell for cell in view.board.hidden_cells() if not dig_cost(view, cell).tide]


def test_a_knights_move_is_measured_from_the_landing_and_then_from_the_last_dig():
    voyage = ashore("L*.*. *.... ..*.X", content=small_content(KNIGHT), relics=("knight",))
    assert free_digs(voyage) == [(1, 2), (2, 1)]
    assert free_digs(play(voyage, Dig((1, 2)))[0]) == [(0, 4), (2, 0), (2, 4)]
