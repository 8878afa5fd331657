import pytest

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.ashore import tools
from roguesweeper.campaign.ashore.costs import dig_cost
from roguesweeper.campaign.powers.stats import slots
from roguesweeper.campaign.state import Status
from roguesweeper.campaign.turn_events import Source, Triggered
from roguesweeper.campaign.voyage import apply
from roguesweeper.engine.actions import Chord, Dig, Flag
from roguesweeper.engine.errors import Refused
from roguesweeper.packs.vocabulary.reactions import MAX_CHAIN
from tests.voyages import ashore, play, small_content, without_luck

CAUSEWAY = "L......$.X **********"
WALK = [Dig((0, column)) for column in range(1, 8)]


def with_relic(powers, drawing=CAUSEWAY, **fields):
    content = small_content(f'[relics.charm]\nname = "Charm"\nprice = 50\n{powers}')
    return ashore(drawing, content=content, **{"relics": ("charm",), "coins": 0} | fields)


def with_tool(effect, drawing, aim="any"):
    entry = f'[tools.gadget]\nname = "Gadget"\nprice = 30\naim = "{aim}"\ndo = [{effect}]'
    return ashore(drawing, content=small_content(entry), tools={"gadget": 2}, coins=0)


def test_a_large_cascade_refunds_tide_and_the_relic_is_seen_to_fire():
    voyage, events = play(ashore("L*......*X", relics=("tide_glass",)), Dig((0, 4)))
    assert voyage.view.visit.tide == 11
    assert Triggered(Source("relics", "tide_glass")) in events
    assert voyage.view.record.triggered == {"tide_glass": 1}


def test_a_chest_claimed_on_the_last_tide_pays_double():
    assert (
        play(ashore(CAUSEWAY, tide=7, coins=0, relics=("last_light",)), *WALK)[0].view.coins == 12
    )
    assert play(ashore(CAUSEWAY, tide=8, coins=0, relics=("last_light",)), *WALK)[0].view.coins == 6


def test_each_fifth_dig_is_free_and_shown_so_until_a_hit_breaks_the_run():
    voyage, _ = play(ashore(CAUSEWAY, relics=("work_song",)), *WALK[:4])
    assert dig_cost(voyage.view, (0, 5)).tide == 0
    assert apply(voyage, WALK[4])[0].view.visit.tide == 6
    assert dig_cost(apply(voyage, Dig((1, 0)))[0].view, (0, 5)).tide == 1


def test_a_boss_twists_the_cost_of_a_dig():
    view = ashore("L*** *..* *..* ***X", boss=True).view
    assert (dig_cost(view, (1, 1)).tide, dig_cost(view, (0, 1)).tide) == (1, 2)


def test_modifiers_add_then_multiply_then_round():
    powers = """modifiers = [
        { stat = "chest_pay", multiply = 1.5 },
        { stat = "chest_pay", add = { per = "relics" } },
    ]"""
    assert play(with_relic(powers), *WALK)[0].view.coins == 11


def test_a_stat_that_depends_on_itself_still_has_a_value():
    powers = 'modifiers = [{ stat = "relic_slots", add = { per = "empty_slots", every = 2 } }]'
    assert slots(with_relic(powers).view, "relics") == 5 + 4 // 2


def test_a_reaction_fires_every_nth_time_up_to_its_limit():
    powers = """[[relics.charm.reactions]]
        on = "dig"
        every = 2
        limit = { times = 2 }
        do = [{ effect = "gain_coins" }]"""
    purses = [play(with_relic(powers), *WALK[:digs])[0].view.coins for digs in range(1, 7)]
    assert purses == [0, 1, 1, 2, 2, 2]


def test_a_counter_carries_from_a_reaction_to_a_modifier():
    powers = """
        reactions = [{ on = "dig", do = [{ effect = "count", counter = "ember" }] }]
        modifiers = [{ stat = "chest_pay", add = { per = "counter", counter = "ember", most = 4 } }]
    """
    assert play(with_relic(powers), *WALK)[0].view.coins == 10


def test_a_reaction_that_changes_nothing_is_not_used_up():
    powers = 'reactions = [{ on = "dig", do = [{ effect = "repair" }], limit = { times = 1 } }]'
    assert play(with_relic(powers), WALK[0], Dig((1, 0)), WALK[1])[0].view.hull == 8


def test_a_relic_can_save_a_sinking_boat_once():
    voyage, _ = play(ashore(CAUSEWAY, hull=1, relics=("cork_keel",)), Dig((1, 0)))
    assert (voyage.view.status, voyage.view.hull, voyage.view.relics) == (Status.SAILING, 3, ())


def test_two_relics_that_feed_each_other_come_to_rest():
    powers = """reactions = [
        { on = "storm", do = [{ effect = "gain_tide" }, { effect = "gain_coins" }] },
        { on = "storm", do = [{ effect = "lose_tide" }] },
    ]"""
    assert play(with_relic(powers, tide=1), WALK[0])[0].view.coins == 101


def test_the_digs_of_a_chord_share_one_limit_on_chains():
    powers = """reactions = [
        { on = "storm", do = [{ effect = "gain_coins" }] },
        { on = "storm", do = [{ effect = "gain_tide" }] },
        { on = "storm", do = [{ effect = "lose_tide" }] },
    ]"""
    voyage, _ = play(without_luck(with_relic(powers, "L..*X *.***", tide=1)), Flag((1, 0)))
    by_hand = play(voyage, Dig((0, 1)), Dig((1, 1)))[0].view
    chorded = play(voyage, Chord((0, 0)))[0].view
    assert by_hand.visit.digs == chorded.visit.digs == 2
    # Each dig's own storm pays a coin, and so does every third reaction of a chain.
    a_chain = len(range(0, MAX_CHAIN, 3))
    assert (by_hand.coins, chorded.coins) == (2 + 2 * a_chain, 2 + a_chain)


def test_powder_uncovers_without_harm_and_makes_its_cell_passable():
    voyage, _ = play(ashore("L*X ***"), do.UseTool("powder", (0, 1)))
    assert voyage.view.board.rows() == ["3*3", "***"]
    assert (voyage.view.hull, voyage.view.tools) == (8, {"powder": 0})
    assert voyage.view.visit.goal_met


def test_a_blast_that_uncovers_three_mines_returns_its_powder():
    voyage, _ = play(ashore("L*X ***", relics=("slow_match",)), do.UseTool("powder", (0, 1)))
    assert voyage.view.tools == {"powder": 1}


def test_a_blast_reaches_further_along_the_coast_just_as_its_footprint_shows():
    voyage = ashore(CAUSEWAY, relics=("shore_battery",))
    footprint = tools.footprint(voyage.view, "powder", (0, 4))
    after, _ = apply(voyage, do.UseTool("powder", (0, 4)))
    assert footprint.bit_count() == 10
    assert voyage.view.board.hidden & ~after.view.board.hidden == footprint


def test_a_survey_shows_a_rows_total_and_is_not_wasted_on_it_twice():
    voyage, _ = play(ashore(CAUSEWAY, tools={"sextant": 2}), do.UseTool("sextant", (1, 3)))
    assert [tally.mines for tally in voyage.view.board.tallies] == [10]
    with pytest.raises(Refused, match="do nothing"):
        apply(voyage, do.UseTool("sextant", (1, 5)))


def test_a_tool_needs_a_charge_and_the_right_aim():
    for rack, cell in (({"powder": 0}, (0, 1)), ({"powder": 1}, (0, 0)), ({}, (0, 1))):
        with pytest.raises(Refused):
            apply(ashore(CAUSEWAY, tools=rack), do.UseTool("powder", cell))


def test_a_grapnel_hauls_in_a_chest_but_never_a_cache():
    voyage, _ = play(
        ashore("L*$ **X", coins=0, tools={"grapnel": 1}), do.UseTool("grapnel", (0, 0))
    )
    assert (voyage.view.coins, voyage.view.visit.goal_met) == (6, False)


def test_a_mooring_claims_chests_but_not_the_goal():
    voyage = with_tool('{ effect = "moor" }', "L*$X. *****", aim="open")
    voyage, _ = play(voyage, Dig((0, 2)), Dig((0, 3)), do.UseTool("gadget", (0, 3)))
    assert (voyage.view.coins, voyage.view.visit.goal_met) == (6, False)


@pytest.mark.parametrize(
    ("effect", "seen"),
    [
        ('{ effect = "find_mines", count = 2 }', "1*_*???_"),
        ('{ effect = "open_safe", count = 2 }', "1*2*2??_"),
        ('{ effect = "sound", cells = { shape = "cross" } }', "1*_*???_"),
    ],
)
def test_effects_that_inform(effect, seen):
    voyage, _ = play(with_tool(effect, "L*.*.*.X"), do.UseTool("gadget", (0, 2)))
    assert voyage.view.board.rows() == [seen]


def test_a_guardian_destroys_the_chest_beside_it_and_never_a_cache():
    content = small_content("""
        [mines.guardian]
        name = "Guardian"
        symbol = "G"
        on_hit = [{ effect = "destroy_chest", cells = { shape = "square" } }]
    """)
    voyage, _ = play(ashore("LX*$ *G** $***", content=content), Dig((1, 1)), Dig((0, 1)))
    assert [chest.fate for chest in voyage.view.visit.chests] == ["waiting", "destroyed"]
    assert voyage.view.visit.goal_met
