"""What the base pack's events promise as a design."""

import pytest

from roguesweeper.campaign.chart import pool
from roguesweeper.campaign.sea_events import obstacle, remarks
from roguesweeper.campaign.voyage import start
from roguesweeper.packs.library import base_content
from roguesweeper.packs.vocabulary.effects.gear import GainSlot, ImproveRelic, LiftCurse, OfferRelic
from roguesweeper.packs.vocabulary.effects.score import Study
from tests.voyages import changed

CONTENT = base_content()


def effects(event):
    for choice in event.choices:
        yield from choice.do
        if choice.gamble:
            yield from (*choice.gamble.win, *choice.gamble.lose)


def test_every_sea_has_a_dozen_events_of_two_or_more_choices():
    assert len(CONTENT.events) >= 32
    assert all(len(pool(CONTENT.events, sea)) >= 12 for sea in CONTENT.seas)
    for event in CONTENT.events.values():
        texts = [choice.describe(CONTENT) for choice in event.choices]
        assert len(set(texts)) == len(texts) >= 2, event.name


@pytest.mark.parametrize("trade", [Study, ImproveRelic, LiftCurse, GainSlot, OfferRelic])
def test_several_events_trade_in_each_means_of_scoring(trade):
    events = CONTENT.events.values()
    assert sum(any(isinstance(it, trade) for it in effects(event)) for event in events) >= 3


def test_every_pick_of_relics_can_be_filled_without_spending_a_pearl():
    free = [relic for relic in CONTENT.relics.values() if not relic.pearls]
    for event in CONTENT.events.values():
        for offer in (it for it in effects(event) if isinstance(it, OfferRelic)):
            fitting = sum(offer.admits(relic.rarity, relic.tags) for relic in free)
            assert fitting >= offer.choices + 8, event.name


@pytest.mark.parametrize(
    ("event", "number", "useful", "useless", "reason"),
    [
        ("tinker", 0, {"relics": ("primer",)}, {"relics": ("conch",)}, "can be improved"),
        ("shipwright", 1, {"extra_slots": 2}, {"extra_slots": 3}, "no more slots"),
        ("exorcist", 1, {}, {"relics": ("black_spot",)}, "already have"),
        ("sea_witch", 1, {"relics": ("black_spot",)}, {}, "no curse"),
    ],
)
def test_nobody_can_pay_for_what_would_do_nothing(event, number, useful, useless, reason):
    voyage = changed(start(CONTENT, "purse"), coins=99)
    choice = CONTENT.events[event].choices[number]
    assert obstacle(changed(voyage, **useful).view, choice) is None
    assert reason in obstacle(changed(voyage, **useless).view, choice)


@pytest.mark.parametrize(
    ("number", "boat", "said"),
    [
        (0, {"relics": ("conch", "primer")}, ["You would improve Primer."]),
        (1, {"relics": ("conch",)}, ["No relic aboard can be improved."]),
        (2, {}, ["Your hull is whole already."]),
        (2, {"hull": 3}, []),
    ],
)
def test_a_choice_says_what_it_means_for_this_boat(number, boat, said):
    view = changed(start(CONTENT, "purse"), **boat).view
    assert remarks(view, CONTENT.events["tinker"].choices[number]) == said
