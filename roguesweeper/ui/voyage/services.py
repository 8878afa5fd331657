"""A port's improvements, lifted curses, studies and slots: their cards, and picking a relic."""

from collections.abc import Mapping
from typing import assert_never

from textual.content import Content

from roguesweeper.campaign import actions as do
from roguesweeper.campaign.items import Item as Ware
from roguesweeper.campaign.powers.stats import slots
from roguesweeper.campaign.state import VoyageView
from roguesweeper.engine.english import counted, sentence
from roguesweeper.ui import cards
from roguesweeper.ui.run.gear import held_label
from roguesweeper.ui.run.offers import CardPicker
from roguesweeper.ui.run.status import pattern_worth
from roguesweeper.ui.widgets.menu import Item, Menu
from roguesweeper.ui.widgets.typeset import Words, coins, joined, muted, paragraphs

Refit = do.Improve | do.Lift


def price_tag(view: VoyageView, price: int) -> Content:
    """A price beyond the purse is struck through."""
    figure = Content.styled(f"${price}", "bold $gold" if price <= view.coins else "strike $muted")
    return figure.pad_left(4 - len(figure))


def cost(view: VoyageView, price: int) -> Content:
    short = Content.styled(f"You are {price - view.coins} short.", "$bad")
    return joined((coins(price) + ".", short if price > view.coins else ""))


def counter_card(name: str, *words: Words) -> Content:
    return paragraphs(Content.styled(name, "bold $gold"), *words)


def service_card(view: VoyageView, service: do.Service, price: int) -> Content:
    content, terms = view.content, cost(view, price)
    match service:
        case do.Improve(relic):
            entry, level = content.relics[relic], view.level(relic)
            now, then = (entry.describe_at(content, at, cursed=False) for at in (level, level + 1))
            return counter_card(
                f"Improve {entry.name} to level {level + 2}",
                joined((muted("Now"), now), "\n"),
                joined((Content.styled("Improved", "bold $good"), _changes_lit(now, then)), "\n"),
                joined((terms, muted("Its curse stays.") if view.is_cursed(relic) else "")),
            )
        case do.Lift(relic):
            entry = content.relics[relic]
            kept = cards.rules(content, Ware("relics", relic), view.level(relic), cursed=False)
            curse = entry.curse.describe(content) if entry.curse else ""
            return counter_card(
                f"Lift the curse on {entry.name}",
                joined((muted("Goes"), Content.styled(curse, "$bad")), "\n"),
                joined((muted("Stays"), kept), "\n"),
                terms,
            )
        case do.Study(pattern):
            worth = pattern_worth(view, pattern)
            gain = content.voyage.study_wind(pattern)
            found = counted(view.record.patterns.get(pattern, 0), "time(s)")
            return counter_card(
                f"Study the {pattern.label}",
                muted(sentence(pattern.meaning)),
                f"For the rest of the voyage, each one adds {worth + gain} wind, not {worth}.",
                f"You have found it {found} so far.",
                terms,
            )
        case do.BuySlot():
            room = slots(view, "relics")
            held = f"You carry {len(view.relics)} of {room}. The next slot costs more."
            return counter_card("The carpenter", f"Makes room for {room + 1} relics.", held, terms)
        case _:
            assert_never(service)


def _changes_lit(old: str, new: str) -> Content:
    """The new text, with the words that the old one lacks standing out."""
    known = set(old.split())
    return joined(it if it in known else Content.styled(it, "bold $good") for it in new.split())


class RefitDialog(CardPicker[Refit | None]):
    HEADING = "Work on a relic"
    HELP = "Pick a relic to see what would change, and {choose} to pay for it."

    def __init__(self, heading: str, view: VoyageView, prices: Mapping[Refit, int]) -> None:
        self._prices = prices
        super().__init__(heading, view)

    def items(self) -> list[Item]:
        view = self.view
        rows = (
            Item(refit, held_label(view, Ware("relics", refit.relic)), price_tag(view, price))
            for refit, price in self._prices.items()
        )
        return [*rows, Item(None, "Not now")]

    def card(self, value: Refit | None) -> Content:
        return service_card(self.view, value, self._prices[value]) if value else Content()

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        if self.is_active:
            self.dismiss(message.value)
