"""The dialog in which the player sets the order of the relics, and is told why it matters."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations

from textual.content import Content

from roguesweeper.campaign.actions import Arrange
from roguesweeper.campaign.items import Item as Ware
from roguesweeper.campaign.powers.sources import relic_powers, repeated
from roguesweeper.campaign.state import VoyageView
from roguesweeper.packs.vocabulary.reactions import Trigger
from roguesweeper.ui.run.gear import held_label
from roguesweeper.ui.run.offers import CardPicker
from roguesweeper.ui.run.status import held_card
from roguesweeper.ui.widgets.menu import Item, Menu
from roguesweeper.ui.widgets.typeset import joined, muted

_SCORING = {
    "gain_haul": ("+", "haul"),
    "multiply_haul": ("×", "haul"),
    "gain_wind": ("+", "wind"),
    "multiply_wind": ("×", "wind"),
}
_ORDER = "Relics act from the top down, so those that add go above those that multiply."


class RackDialog(CardPicker[None]):
    HEADING = "The rack"
    HELP = (
        "{choose} or a click picks a relic up. {up} and {down}, or the mouse, carry it, and "
        "{choose} or a click puts it down.\n\nRelics that answer the same moment act from the top "
        "down. With a wind of 5, +4 and then ×2 makes 18, but ×2 and then +4 makes 14. A relic "
        "that repeats the previous one repeats the one above it."
    )

    def __init__(self, view: VoyageView, arrange: Callable[[Arrange], VoyageView]) -> None:
        self._arrange = arrange
        self._carried: str | None = None
        super().__init__(self.HEADING, view)

    def lead(self) -> Content:
        advice = next(order_advice(self.view), None)
        return Content.styled(advice, "$gold") if advice else muted(_ORDER)

    def items(self) -> list[Item]:
        return [*map(self._row, range(len(self.view.relics))), Item(None, "Done")]

    def card(self, value: int | None) -> Content:
        if value is None:
            return muted("The order can be changed anywhere but ashore.")
        return held_card(self.view, Ware("relics", self.view.relics[value]))

    def bar(self) -> Sequence[tuple[str, str]]:
        if self._carried:
            return [("up", "earlier"), ("down", "later"), ("choose", "put down")]
        return [("choose", "pick up"), ("right", "scroll the text"), ("back", "done")]

    def on_menu_highlighted(self, message: Menu.Highlighted) -> None:
        if self._carried and message.value is not None:
            self.view = self._arrange(Arrange(self._carried, message.value))
            self.show_items()

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        if not self.is_active:
            return
        if message.value is None:
            self.dismiss()
        else:
            self._carried = None if self._carried else self.view.relics[message.value]
            self.show_items()

    def action_rack(self) -> None:
        self.dismiss()

    def _row(self, place: int) -> Item:
        relic = self.view.relics[place]
        label = held_label(self.view, Ware("relics", relic))
        if relic == self._carried:
            return Item(place, joined((muted("▲▼"), label.stylize("bold reverse $gold"))))
        role = dict.fromkeys(sign + factor for _, sign, factor in _steps(self.view, place))
        side = self.view.content.relics[relic].repeats
        arrow = {"previous": "as ↑", "next": "as ↓", None: ""}[side]
        return Item(place, joined((muted(str(place + 1)), label)), arrow or " ".join(role))


def order_advice(view: VoyageView) -> Iterator[str]:
    """What the present order wastes."""
    relics = [view.content.relics[relic] for relic in view.relics]
    for place, relic in enumerate(relics):
        if relic.repeats and repeated(view, place) is None:
            where = "below" if relic.repeats == "previous" else "above"
            yield f"{relic.name} repeats nothing. Put it just {where} the relic to repeat."
    for first, second in combinations(range(len(relics)), 2):
        for trigger, sign, factor in _steps(view, first):
            later = _steps(view, second)
            if sign == "×" and (trigger, "+", factor) in later and not relics[second].repeats:
                early, late = relics[first].name, relics[second].name
                yield f"{early} multiplies the {factor} before {late} adds to it. Move {late} up."


def _steps(view: VoyageView, place: int) -> list[tuple[Trigger, str, str]]:
    """When the relic changes the score, how, and which of its two factors."""
    return [
        (reaction.on, *_SCORING[effect.effect])
        for reaction in relic_powers(view, place).reactions
        for effect in reaction.do
        if effect.effect in _SCORING
    ]
