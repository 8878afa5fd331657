"""The port screen: buy, sell back, improve, study, mend and reroll."""

from collections.abc import Iterator, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.geometry import Size

from roguesweeper.campaign import actions as do
from roguesweeper.campaign import port, story
from roguesweeper.campaign.forecast import toll_of_action
from roguesweeper.campaign.items import Item as Ware
from roguesweeper.campaign.powers.stats import max_hull, slots
from roguesweeper.campaign.powers.tolls import in_words, most
from roguesweeper.campaign.racks import is_full, needs_room
from roguesweeper.campaign.state import Phase
from roguesweeper.campaign.turn_events import Event
from roguesweeper.session import Session
from roguesweeper.ui import cards
from roguesweeper.ui.look.canvas import Canvas
from roguesweeper.ui.look.themes import Look
from roguesweeper.ui.pictures.likeness import Likeness
from roguesweeper.ui.pictures.scenes import DUSK, Scene
from roguesweeper.ui.run.gear import RACKS, aboard, held_label, missing_family, rack_lines
from roguesweeper.ui.run.inspector import Topic, inspectable, topic_key
from roguesweeper.ui.run.narration import fired, narrate
from roguesweeper.ui.run.offers import GiveUpDialog
from roguesweeper.ui.run.status import sea_of, ship_likeness
from roguesweeper.ui.voyage.afloat import AfloatScreen
from roguesweeper.ui.voyage.services import (
    Refit,
    RefitDialog,
    cost,
    counter_card,
    price_tag,
    service_card,
)
from roguesweeper.ui.widgets.drawn import Lines, Painting
from roguesweeper.ui.widgets.menu import Item, Menu
from roguesweeper.ui.widgets.typeset import coins, joined, muted, squeezed, wrapped

_SELL, _RACK, _COUNTER = "sell", "rack", "counter"
_REFITS: dict[type[Refit], tuple[str, str]] = {
    do.Improve: ("Improve a relic", "The instrument maker"),
    do.Lift: ("Lift a curse", "The wise woman"),
}
"""What the counter calls each kind of work on a relic, and who does it."""
_DONE = {do.Mend: "The shipwright mends 1 hull.", do.Reroll: "The chandler brings out other wares."}


class PortScreen(AfloatScreen):
    HEADING = "A port"
    HELP = (
        "Relics are passive, and tools are aimed at a cell. Each takes a slot; with a full rack "
        "you are asked what to sell to make room. Mending buys one hull at a time. "
        "Improvements, lifted curses, studies and slots last for the voyage. Nothing here can be "
        "bought once you have sailed with {sail}."
    )
    DEFAULT_CSS = """
    PortScreen > Horizontal { height: 17; }
    PortScreen #counter { width: 36; }
    PortScreen #side { width: 1fr; }
    PortScreen #detail { height: 1fr; }
    PortScreen #rack { display: none; height: 15; }
    PortScreen #news { padding: 0 1; }
    PortScreen.-roomy > Horizontal { height: 30; max-height: 78%; }
    PortScreen.-roomy #counter { width: 54%; }
    PortScreen.-roomy #rack { display: block; }
    PortScreen.-snug #counter { width: 39; }
    """

    def __init__(self, session: Session, events: Sequence[Event] = ()) -> None:
        super().__init__(session, events)
        self._news = joined(narrate(self.view, events))
        self._talk = story.port_talk(self.view)
        self._menu = Menu()
        self._shelf = self._wares()
        """Sold wares keep their row, so that a second press buys nothing by accident."""

    @property
    def place(self) -> str:
        return self.view.stop.entry if self.view.stop else ""

    def body(self) -> ComposeResult:
        counter = Vertical(self._menu, id="counter", classes="panel")
        counter.border_title = "The chandler"
        rack = Lines(self._rack_lines, id="rack", classes="panel")
        detail = Lines(self._detail_lines, id="detail", classes="panel")
        yield Painting(self._paint)
        yield Horizontal(counter, Vertical(detail, rack, id="side"))
        news = Lines(self._news_lines, id="news")
        news.styles.height = 2 if self._news and self._talk else 1
        yield news

    def on_mount(self) -> None:
        self._restock()

    def on_resize(self) -> None:
        self.call_next(self._restock)

    def bar(self) -> Sequence[tuple[str, str]]:
        return [
            ("choose", "choose"),
            ("sail", "sail"),
            ("inspect", "inspect"),
            ("rack", "order"),
            ("ship", "ship"),
            ("back", "title"),
        ]

    def topics(self) -> list[Topic]:
        content = self.view.content
        wares = (
            Topic(topic_key(*ware), cards.ware_label(content, ware), partial(self._ware_card, ware))
            for ware in self._wares()
        )
        counter = (
            [] if isinstance(self._picked, Ware) else [Topic(_COUNTER, "The counter", self._detail)]
        )
        return [*wares, *counter, *super().topics()]

    def action_inspect(self) -> None:
        self.inspect(self._topic)

    @property
    def _picked(self) -> object:
        return self._menu.current and self._menu.current.value

    @property
    def _topic(self) -> str:
        return topic_key(*self._picked) if isinstance(self._picked, Ware) else _COUNTER

    def action_sail(self) -> None:
        self.act(do.Sail())

    def show(self, action: do.Action) -> None:
        if isinstance(action, do.Sail) or self.view.phase is Phase.ENDED:
            self.move_on()
            return
        if isinstance(action, do.Reroll):
            self._shelf = self._wares()
        self._restock()
        self.refresh_keys()
        done = _DONE.get(type(action), "")
        self._tell(joined((done, *narrate(self.view, self.events))))
        if not isinstance(action, do.Take | do.Decline):
            self.ask_about_offer()

    def refused(self, reason: str) -> None:
        self._tell(Content.styled(reason, "$gold"))

    def on_menu_highlighted(self) -> None:
        self.query_one("#detail", Lines).redraw()

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        choice = message.value
        if not self.is_active:
            return
        if choice == _SELL:
            held = [ware for rack in RACKS for ware in aboard(self.view, rack)]
            self._pick_to_sell("Sell back", "What will you part with?", held, None)
        elif choice == _RACK:
            self.action_rack()
        elif choice in _REFITS:
            dialog = RefitDialog(_REFITS[choice][0], self.view, self._refits(choice))
            self.app.push_screen(dialog, self._order)
        elif not isinstance(choice, Ware):
            self.act(choice)
        elif needs_room(self.view, choice) and self.view.held(choice.rack):
            name, price = choice.entry(self.view.content).name, port.price(self.view, choice)
            lead = joined((f"{name} costs", coins(price), "and needs a slot. Sell which?"))
            lead = joined((lead.stylize("bold"), cards.rules(self.view.content, choice)), "\n")
            self._pick_to_sell("The rack is full", lead, aboard(self.view, choice.rack), choice)
        else:
            self.act(do.Buy(choice))

    def _order(self, refit: Refit | None) -> None:
        if refit:
            self.act(refit)

    def _pick_to_sell(
        self, heading: str, lead: str | Content, wares: Sequence[Ware], buying: Ware | None
    ) -> None:
        def picked(ware: Ware | None) -> None:
            if ware:
                self.act(do.Buy(buying, ware.id) if buying else do.Sell(ware))

        def offer(ware: Ware) -> Content:
            return joined(("sells for", coins(port.buyback_price(self.view, ware))))

        self.app.push_screen(GiveUpDialog(heading, self.view, lead, wares, offer, buying), picked)

    def _restock(self) -> None:
        current = self._menu.current
        self._menu.show(self._items())
        self._menu.select(current and current.value)

    def _refits(self, kind: type[Refit]) -> dict[Refit, int]:
        return {it: price for it, price in port.services(self.view).items() if isinstance(it, kind)}

    def _news_lines(self, size: Size) -> list[Content]:
        """What was said gives way to what is done, if there is one line for both."""
        talk = Content.styled(" ".join(told.text for told in self._talk), "italic $prize")
        return [line for line in (talk, self._news) if line][-size.height :]

    def _tell(self, news: Content) -> None:
        self._news = news
        for lines in self.query(Lines):
            lines.redraw()

    def _wares(self) -> tuple[Ware, ...]:
        return self.view.port.wares if self.view.port else ()

    def _items(self) -> list[Item]:
        view = self.view
        whole = view.hull >= max_hull(view)
        return [
            *map(self._ware_item, self._shelf),
            *self._service_items(),
            Item(
                do.Mend(), "Mend 1 hull", "whole" if whole else self._tag(port.repair_price(view))
            ),
            Item(do.Reroll(), "See other wares", self._tag(port.reroll_price(view))),
            Item(_SELL, "Sell back…", enabled=bool(view.relics or view.tools)),
            *(
                [Item(_RACK, "Order the relics…", self.game.keymap.label("rack"))]
                if self.can_arrange
                else []
            ),
            Item(do.Sail(), "Set sail", self.game.keymap.label("sail")),
        ]

    def _service_items(self) -> Iterator[Item]:
        prices = port.services(self.view)
        for service, price in prices.items():
            if isinstance(service, do.Study):
                yield Item(service, f"Study the {service.pattern.label}", self._tag(price))
        for kind, (label, _) in _REFITS.items():
            if refits := self._refits(kind):
                yield Item(kind, f"{label}…", self._tag(min(refits.values()), "from"))
            elif any(item.value is kind for item in self._menu.items):
                yield Item(kind, f"{label}…", "done", enabled=False)
        if do.BuySlot() in prices:
            yield Item(do.BuySlot(), "Another relic slot", self._tag(prices[do.BuySlot()]))

    def _ware_item(self, ware: Ware) -> Item:
        content, for_sale = self.view.content, ware in self._wares()
        kind = cards.rarity(content, ware) or ware.rack.removesuffix("s")
        tag = self._tag(port.price(self.view, ware), kind) if for_sale else "sold"
        rules = cards.rules(content, ware) if self.has_class("-roomy") else ""
        return Item(ware, cards.ware_label(content, ware), tag, rules, enabled=for_sale)

    def _tag(self, price: int, word: str | Content = "") -> Content:
        return joined((word, price_tag(self.view, price)))

    def _ware_card(self, ware: Ware) -> Content:
        view, rack = self.view, ware.rack
        if ware not in self._wares():
            return cards.ware_card(view.content, ware)
        held = f"{rack.capitalize()} aboard: {len(view.held(rack))} of {slots(view, rack)}."
        idle = Content.styled(missing_family(view, ware), "$bad")
        sales = view.held(rack) if is_full(view, rack) else (None,)
        toll = most(toll_of_action(view, do.Buy(ware, sold)) for sold in sales)
        besides = Content.styled(f"It also takes {in_words(toll)}." if toll else "", "bold $bad")
        terms = joined((cost(view, port.price(view, ware)), besides, muted(held), idle))
        return cards.ware_card(view.content, ware, terms)

    def _detail(self) -> Content:
        view, prices = self.view, port.services(self.view)
        match self._picked:
            case Ware() as ware:
                return self._ware_card(ware)
            case do.Study() | do.BuySlot() as service if service in prices:
                return service_card(view, service, prices[service])
            case type() as kind:
                return self._refits_card(kind)
            case do.Mend():
                hull = f"The hull stands at {view.hull} of {max_hull(view)}."
                return counter_card("The shipwright", "Pitch, oakum, no questions.", hull)
            case do.Reroll():
                rise = f"Each further look costs {view.content.voyage.reroll_rise} more."
                return counter_card("The back room", "New wares take the place of these.", rise)
            case do.Sail():
                return counter_card("The open sea", "Back to the chart. The port will not wait.")
            case choice if choice == _RACK:
                order = (held_label(view, relic) for relic in aboard(view, "relics"))
                return counter_card("The rack", "Relics act in this order.", joined(order, "\n"))
            case _:
                return counter_card("The pawnbroker", "Pays part of the price, and frees a slot.")

    def _refits_card(self, kind: type[Refit]) -> Content:
        rows = (
            joined((self._tag(price), held_label(self.view, Ware("relics", refit.relic))), "  ")
            for refit, price in self._refits(kind).items()
        )
        work = joined(rows, "\n")
        note = "You see what changes before you pay." if work else "Nothing more to do."
        return counter_card(_REFITS[kind][1], work, muted(note))

    def _detail_lines(self, size: Size) -> list[Content]:
        detail = self._detail()
        lines = squeezed(detail, size)
        if sum(map(bool, wrapped(detail, size.width))) > size.height:
            more = Content.styled(f"… {self.game.keymap.label('inspect')} reads on", "bold $gold")
            lines[-1] = inspectable(more, self._topic)
        return lines

    def _rack_lines(self, size: Size) -> list[Content]:
        return rack_lines(self.view, *size, lit=fired(self.events))

    def _paint(self, size: Size, look: Look) -> Canvas:
        scene = Scene(size, look, sea_of(self.view), DUSK, self.place)
        scene.harbour()
        pictures = (Likeness.of(self.view.content, told.passage) for told in self._talk)
        visitor = next(filter(scene.has_room_for, pictures), None)
        if visitor:
            scene.show(visitor, 0.34)
        scene.ship(0.13 if visitor else 0.24, ship_likeness(self.view))
        return scene.canvas
