"""Relics and tools that the player chooses or the seed picks, and silences in mid-island."""

import pytest

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.ashore.costs import tool_toll
from roguesweeper.campaign.ashore.foes import threats
from roguesweeper.campaign.forecast import toll_of_action
from roguesweeper.campaign.items import Item
from roguesweeper.campaign.powers.choosing import choosable
from roguesweeper.campaign.powers.tolls import Loss, in_words
from roguesweeper.campaign.sea_events import remarks
from roguesweeper.campaign.state import Phase, Stop
from roguesweeper.engine.actions import Flag
from roguesweeper.engine.errors import Refused
from roguesweeper.packs.models.places import StopKind
from tests.fighting import WAITS, foe, on_the_range
from tests.saving import reloaded
from tests.vocabulary.scenes import ISLE, PORT, after, aim, arrived, doing, island
from tests.vocabulary.scored import relic
from tests.vocabulary.words import covers
from tests.voyages import changed, play

BETTER = "improvements = [{ price = 9 }]\ncurse = { price = 9 }"
SPARES = "".join(
    f'[tools.{it}]\nname = "{it.title()}"\nprice = 9\ncharges = 3\ndo = [{{ effect = "moor" }}]\n'
    for it in ("saw", "adze")
)
GEAR = relic("oar", BETTER) + relic("mast", BETTER) + relic("bell") + relic("pearl") + SPARES
ABOARD = {"relics": ("bell", "oar", "mast"), "tools": {"saw": 2, "adze": 1}}
MAST, ADZE = Item("relics", "mast"), Item("tools", "adze")


def at_an_event(*effects, **fields):
    choices = f'[{{ label = "Yes", do = [{", ".join(effects)}] }}, {{ label = "No" }}]'
    event = f'[events.deal]\nname = "Deal"\ntext = "Well?"\nchoices = {choices}\n'
    voyage = arrived(Stop(StopKind.EVENT, "deal"), extra=GEAR + event, **ABOARD | fields)
    return changed(voyage, charts=voyage.view.charts * 2)


@covers("Which", "choose")
@covers("Recharge.which", "choose")
@covers("Drain.which", "choose")
@pytest.mark.parametrize(
    ("effect", "among", "item", "read", "words"),
    [
        ("lose_relic", 3, MAST, lambda it: it.relics == ("bell", "oar"), "lose a relic"),
        ("transform_relic", 3, MAST, lambda it: it.relics[2] != "mast", "turn a relic"),
        ("improve_relic", 2, MAST, lambda it: it.levels == {"mast": 1}, "improve a relic"),
        (
            "lift_curse",
            2,
            MAST,
            lambda it: it.lifted == ("mast",),
            "lift the curse of a cursed relic",
        ),
        ("recharge", 2, ADZE, lambda it: it.tools["adze"] == 2, "restore 1 charge to a tool"),
        ("drain", 2, ADZE, lambda it: it.tools["adze"] == 0, "lose 1 charge from a tool"),
    ],
)
def test_a_choice_waits_in_the_save_until_it_is_made(effect, among, item, read, words):
    voyage = at_an_event(f'{{ effect = "{effect}", which = "choose" }}')
    word = voyage.view.scene.choices[0].do[0]
    assert word.describe(voyage.view.content).startswith(f"{words} of your choice")
    voyage = reloaded(play(voyage, do.Choose(0))[0])
    assert (voyage.view.phase, len(choosable(voyage.view))) == (Phase.PICK, among)
    for refused in (do.Travel(0), do.Decline(), do.Pick(Item("relics", "pearl"))):
        with pytest.raises(Refused):
            play(voyage, refused)
    view = after(voyage, do.Pick(item))
    assert view.phase is Phase.CHART
    assert read(view)


def test_nothing_is_asked_when_there_is_no_choice():
    voyage = at_an_event('{ effect = "drain", which = "choose", amount = 2 }')
    view = after(voyage, do.Choose(0))
    assert (view.phase, view.tools) == (Phase.CHART, {"saw": 0, "adze": 1})


def test_a_relic_that_needs_the_slot_waits_for_both_choices():
    lose = '{ effect = "lose_relic", which = "choose", count = 2 }'
    voyage = at_an_event(lose, '{ effect = "gain_relic", relic = "pearl" }')
    voyage = reloaded(play(voyage, do.Choose(0), do.Pick(MAST))[0])
    assert voyage.view.relics == ("bell", "oar")
    assert after(voyage, do.Pick(Item("relics", "bell"))).relics == ("oar", "pearl")


def test_a_chosen_cost_of_sailing_to_a_port_is_foretold():
    tax = 'reactions = [{ on = "port", do = [{ effect = "lose_relic", which = "choose" }] }]'
    voyage = arrived(PORT, tax, extra=GEAR, relics=())
    afloat = changed(voyage, path=(), port=None, relics=("charm", "oar"))
    assert toll_of_action(afloat.view, do.Travel(0)) == {Loss.RELICS: 1}


@covers("Which", "random")
@covers("Recharge.which", "random")
@covers("Drain.which", "random")
@pytest.mark.parametrize("effect", ["lose_relic", "drain", "recharge"])
def test_a_random_pick_is_named_beforehand_and_differs_by_seed(effect):
    voyage, picked = at_an_event(f'{{ effect = "{effect}", which = "random" }}'), set()
    for seed in "abcdefgh":
        before = changed(voyage, seed=seed)
        (said,) = remarks(before.view, before.view.scene.choices[0])
        view = after(before, do.Arrange("mast", 0), do.Choose(0))
        (gone,) = {*ABOARD["relics"]} - {*view.relics} or {
            tool for tool, left in view.tools.items() if left != ABOARD["tools"][tool]
        }
        assert said.endswith(f" {gone.title()}.")
        picked.add(gone)
    assert len(picked) > 1


def test_a_silence_can_leave_its_relic_to_the_player():
    voyage = arrived(ISLE, isle='silences = [{ which = "choose" }]', extra=GEAR, **ABOARD)
    assert (voyage.view.phase, voyage.view.visit.silenced) == (Phase.PICK, ())
    assert after(voyage, do.Pick(MAST)).visit.silenced == ("mast",)


@covers("effect", "silence_relic", "end_silences")
def test_a_foe_silences_one_relic_after_another_and_each_is_foretold():
    hush = '{ do = [{ effect = "silence_relic" }] }'
    acts = f'{hush}, {hush}, {{ steps = 1, do = [{{ effect = "end_silences" }}] }}'
    siren = foe("siren", f"pace = 1\nacts = [{acts}]")
    voyage = on_the_range(("siren", 0), extra=GEAR + siren, relics=ABOARD["relics"])
    assert [in_words(it.toll) for it in threats(voyage.view)] == ["1 relic silenced"]
    silenced = [after(voyage, *WAITS[:moves]).visit.silenced for moves in (1, 2, 3)]
    assert silenced == [("bell",), ("bell", "oar"), ()]


def test_flags_cannot_reroll_a_random_cost():
    tool = doing('{ effect = "silence_relic", which = "random" }', '{ effect = "gain_coins" }')
    voyage = island(tool=tool, extra=GEAR, relics=ABOARD["relics"])
    assert tool_toll(voyage.view, "gadget", (0, 0)) == {Loss.SILENCE: 1}
    outcomes = {after(voyage, *[Flag((1, 0))] * n, aim((0, 0))).visit.silenced for n in range(6)}
    assert [len(it) for it in outcomes] == [1]
