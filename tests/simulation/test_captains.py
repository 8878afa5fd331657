from dataclasses import replace

import pytest

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.items import Item
from roguesweeper.campaign.score import Score, Share
from roguesweeper.campaign.state import Phase, Port, Stop
from roguesweeper.campaign.visit import Chest
from roguesweeper.campaign.voyage import apply, start
from roguesweeper.engine.actions import Dig
from roguesweeper.engine.errors import Refused
from roguesweeper.packs.models.places import StopKind
from roguesweeper.packs.terms import Goal
from roguesweeper.simulation.captains import STYLES, Captain
from tests.voyages import ashore, at_stop, changed, small_content

PORT = Stop(StopKind.PORT, "Gull's Rest")
BOSS = Stop(StopKind.BOSS, "old_claw")


def choice(voyage, captain="expert", build=None):
    return Captain(STYLES[captain], "test", build).choose(voyage.view)


def actions_here(voyage, name="expert"):
    """What a captain does up to sailing."""
    captain, actions = Captain(STYLES[name], "test"), []
    while do.Sail() not in actions and voyage.view.phase is not Phase.ENDED:
        actions.append(captain.choose(voyage.view))
        voyage, _ = apply(voyage, actions[-1])
    return actions


def digs(voyage, name="expert"):
    return [action.cell for action in actions_here(voyage, name) if isinstance(action, Dig)]


def sounded(voyage):
    """With every mine in sight, so that only the way is in question."""
    layout = voyage.board.layout
    board = replace(voyage.board, shown=layout.mines, sounded=layout.safe)
    return changed(replace(voyage, board=board), board=board.view)


def visiting(voyage, **fields):
    return changed(voyage, visit=replace(voyage.view.visit, **fields))


def with_a_sea_to_come(voyage):
    """Coins are worth something only while there is a port ahead."""
    view = voyage.view
    terms = view.content.voyage.model_copy(update={"seas": view.content.voyage.seas * 2})
    charts = (*view.charts, *start(small_content(), "test").view.charts)
    return changed(voyage, charts=charts, content=view.content.model_copy(update={"voyage": terms}))


def in_port(*wares, **fields):
    return with_a_sea_to_come(changed(at_stop(PORT, **fields), port=Port(wares)))


def for_coins_alone(voyage):
    """With a score so large that no dig adds anything to speak of."""
    return visiting(voyage, score=Score(shares={"landing": Share(10**6, 10**6)}))


def corridor(end, **fields):
    """Six digs lie between the landing's opening and the end."""
    drawing = f"""
        ..******
        L......{end}
        ..******
    """
    return sounded(ashore(drawing, **{"tools": {}} | fields))


def after_goal(worth, **fields):
    voyage = for_coins_alone(with_a_sea_to_come(corridor("$", **fields)))
    return visiting(voyage, goal_met=True, chests=(Chest((1, 7), worth),))


def test_the_expert_digs_to_the_cache_and_nowhere_else():
    assert sorted(digs(corridor("X"))) == [(1, column) for column in range(2, 8)]


def test_the_expert_goes_round_ground_that_costs_more():
    drawing = """
        ..*****.
        ........
        ..*****.
        L......X
    """
    ordinary = digs(for_coins_alone(sounded(ashore(drawing, tide=30, tools={}))))
    dear_coast = digs(for_coins_alone(sounded(ashore(drawing, tide=30, tools={}, boss=True))))
    assert {row for row, _ in ordinary} == {3}
    assert (1, 4) in dear_coast


@pytest.mark.parametrize(("worth", "fetched"), [(15, True), (3, False)])
def test_a_chest_is_fetched_if_it_pays_more_than_the_spare_tide_would(worth, fetched):
    assert ((1, 7) in digs(after_goal(worth, tide=20))) == fetched


@pytest.mark.parametrize(
    ("worth", "hull", "fetched"), [(60, 8, True), (15, 8, False), (60, 2, False)]
)
def test_the_storm_is_braved_for_a_rich_chest_with_hull_to_spare(worth, hull, fetched):
    assert ((1, 7) in digs(after_goal(worth, tide=0, hull=hull))) == fetched


def test_a_chest_that_is_too_dear_to_dig_for_is_hauled_in():
    voyage = after_goal(6, tide=0, boss=True, tools={"grapnel": 1})
    voyage = visiting(voyage, chests=(Chest((1, 3), 6),), storm_digs=3)
    (use, sail) = actions_here(voyage)
    assert (use.tool, sail) == ("grapnel", do.Sail())


@pytest.mark.parametrize(("boss", "blasts"), [(False, 0), (True, 1)])
def test_the_last_powder_is_kept_for_the_boss(boss, blasts):
    actions = actions_here(corridor("X", tide=2, boss=boss, tools={"powder": 1}))
    assert sum(isinstance(action, do.UseTool) for action in actions) == blasts


def test_the_expert_deserts_rather_than_sink_but_never_leaves_a_boss():
    drawing = "\n".join(["..".ljust(24, "*"), "L".ljust(23, ".") + "X", "..".ljust(24, "*")])

    def last_chance(**fields):
        voyage = sounded(ashore(drawing, tide=0, hull=4, tools={}, **fields))
        return choice(visiting(voyage, storm_digs=3))

    assert last_chance() == do.Sail()
    assert isinstance(last_chance(boss=True), Dig)


def test_the_deserter_leaves_an_island_at_once_but_faces_the_boss():
    assert choice(corridor("X"), "deserter") == do.Sail()
    assert (
        choice(corridor("X", boss=True), "deserter")
        == choice(corridor("X", boss=True))
        != do.Sail()
    )


def test_a_dig_without_a_proved_cell_counts_as_a_forced_guess():
    voyage = ashore("L.* ...", Goal.SWEEP)
    captain = Captain(STYLES["expert"], "test")
    assert captain.choose(voyage.view).cell in [(0, 2), (1, 2)]
    assert captain.forced_guesses == 1


def test_a_sinking_boat_is_mended_before_anything_is_bought():
    voyage = in_port(Item("relics", "last_light"), hull=1, coins=55)
    assert actions_here(voyage) == [do.Mend()] * 5 + [do.Sail()]


def test_the_expert_buys_what_its_tools_can_use():
    wares = Item("relics", "field_notes"), Item("relics", "shore_battery")
    last_port = changed(at_stop(PORT, coins=60), port=Port(wares))
    assert choice(last_port) == do.Buy(wares[1])


def test_a_favoured_build_is_bought_first():
    wares = Item("relics", "work_song"), Item("relics", "letter_of_marque")
    voyage = in_port(*wares, coins=70)
    assert choice(voyage) != do.Buy(wares[1])
    assert choice(voyage, build="Hunter") == do.Buy(wares[1])


def test_a_full_rack_gives_up_its_most_useless_relic():
    relics = ("tide_glass", "field_notes", "letter_of_marque", "holystone", "last_light")
    offered = Item("relics", "work_song")
    voyage = changed(start(small_content(), "test"), relics=relics, offers=((offered,),))
    assert choice(voyage) == do.Take(offered, dropping="field_notes")


def test_the_miser_takes_no_gear_even_as_a_gift():
    gift = Item("relics", "work_song")
    assert (
        choice(changed(start(small_content(), "test"), offers=((gift,),)), "miser") == do.Decline()
    )
    assert choice(in_port(gift, coins=500), "miser") == do.Sail()


def test_a_relic_of_a_mod_is_judged_by_what_it_does():
    content = small_content("""
        [relics.boon]
        name = "Boon"
        price = 50
        modifiers = [{ stat = "tide", add = 9 }]
        [relics.bane]
        name = "Bane"
        price = 50
        modifiers = [{ stat = "tide", add = -9 }]
    """)
    boon, bane = Item("relics", "boon"), Item("relics", "bane")
    voyage = start(content, "test")
    assert choice(changed(voyage, offers=((bane, boon),))) == do.Take(boon)
    assert choice(changed(voyage, offers=((bane,),))) == do.Decline()


@pytest.mark.parametrize(("hull", "answer"), [(8, 0), (2, 1)])
def test_an_event_may_have_hull_only_while_there_is_plenty(hull, answer):
    content = small_content("""
        [events.toll]
        name = "Toll"
        text = "Planks for coins."
        choices = [
            { label = "Yes", do = [{ effect = "damage" }, { effect = "gain_coins", amount = 25 }] },
            { label = "No" },
        ]
    """)
    voyage = changed(start(content, "test"), event="toll", hull=hull)
    assert choice(voyage) == do.Choose(answer)


@pytest.mark.parametrize(("hull", "lane"), [(8, 0), (2, 1)])
def test_a_damaged_boat_steers_for_port(hull, lane):
    step = Stop(StopKind.ISLAND, "wreckers_bay", (0,)), replace(PORT, onward=(0,))
    voyage = start(small_content(), "test", charts=((step, (BOSS,)),))
    assert choice(changed(voyage, hull=hull, coins=40)) == do.Travel(lane)


def test_a_captain_has_no_orders_once_the_voyage_is_over():
    voyage, _ = apply(corridor("X", boss=True), do.Sail())
    with pytest.raises(Refused, match="over"):
        choice(voyage)
