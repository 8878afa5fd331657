"""The port screen: buy, sell back, mend and reroll."""

from collections.abc import Sequence
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.geometry import Size

from roguesweeper.campaign import actions as do
from roguesweeper.campaign import port
from roguesweeper.campaign.events import Event
from roguesweeper.campaign.powers.stats import max_hull, slots
from roguesweeper.campaign.racks import is_full
from roguesweeper.campaign.state import Item as Ware
from roguesweeper.campaign.state import Phase
from roguesweeper.session import Session
from roguesweeper.ui import cards
from roguesweeper.ui.look.canvas import Canvas
from roguesweeper.ui.look.themes import Look
from roguesweeper.ui.pictures.scenes import DUSK, Scene
from roguesweeper.ui.run.gear import RACKS, aboard, missing_family, rack_lines
from roguesweeper.ui.run.inspector import Topic, topic_key
from roguesweeper.ui.run.narration import fired, narrate
from roguesweeper.ui.run.offers import GiveUpDialog
from roguesweeper.ui.run.screen import VoyageScreen
from roguesweeper.ui.run.status import sea_of
from roguesweeper.ui.widgets.drawn import Lines, Painting
from roguesweeper.ui.widgets.menu import Item, Menu
from roguesweeper.ui.widgets.typeset import coins, joined, muted, paragraphs, squeezed

_SELL = "sell"
_DONE = {do.Mend: "The shipwright mends 1 hull.", do.Reroll: "The chandler brings out other wares."}


class PortScreen(VoyageScreen):
    HEADING = "A port"
    HELP = (
        "Relics are passive, and tools are aimed at a cell. Each takes a slot; with a full rack "
        "you are asked what to sell to make room. Mending buys one hull at a time. Nothing here "
        "can be bought once you have sailed with {sail}."
    )
    DEFAULT_CSS = """
    PortScreen > Horizontal { height: 12; }
    PortScreen #counter { width: 36; }
    PortScreen #side { width: 1fr; }
    PortScreen #detail { height: 1fr; }
    PortScreen #rack { display: none; height: 12; }
    PortScreen #news { height: 1; padding: 0 1; }
    PortScreen.-roomy > Horizontal { height: 22; max-height: 62%; }
    PortScreen.-roomy #counter { width: 54%; }
    PortScreen.-roomy #rack { display: block; }
    """

    def __init__(self, session: Session, events: Sequence[Event] = ()) -> None:
        super().__init__(session, events)
        self._news = joined(narrate(self.view, events))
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
        yield Lines(lambda _size: [self._news], id="news")

    def on_mount(self) -> None:
        self._restock()

    def on_resize(self) -> None:
        self.call_next(self._restock)

    def bar(self) -> Sequence[tuple[str, str]]:
        return [
            ("choose", "choose"),
            ("sail", "sail"),
            ("inspect", "inspect"),
            ("ship", "ship"),
            ("back", "title"),
        ]

    def topics(self) -> list[Topic]:
        content = self.view.content
        wares = (
            Topic(topic_key(*ware), cards.ware_label(content, ware), partial(self._ware_card, ware))
            for ware in self._wares()
        )
        return [*wares, *super().topics()]

    def action_inspect(self) -> None:
        current = self._menu.current and self._menu.current.value
        self.inspect(topic_key(*current) if isinstance(current, Ware) else "")

    def action_sail(self) -> None:
        self.act(do.Sail())

    def show(self, action: do.Action) -> None:
        if isinstance(action, do.Sail) or self.view.phase is Phase.ENDED:
            self.move_on()
            return
        if isinstance(action, do.Reroll):
            self._shelf = self._wares()
        self._restock()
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
        elif not isinstance(choice, Ware):
            self.act(choice)
        elif is_full(self.view, choice.rack) and self.view.held(choice.rack):
            name, price = choice.entry(self.view.content).name, port.price(self.view, choice)
            lead = joined((f"{name} costs", coins(price), "and needs a slot. Sell which?"))
            self._pick_to_sell("The rack is full", lead, aboard(self.view, choice.rack), choice)
        else:
            self.act(do.Buy(choice))

    def _pick_to_sell(
        self, heading: str, lead: str | Content, wares: Sequence[Ware], buying: Ware | None
    ) -> None:
        def picked(ware: Ware | None) -> None:
            if ware:
                self.act(do.Buy(buying, ware.id) if buying else do.Sell(ware))

        def offer(ware: Ware) -> Content:
            return joined(("sells for", coins(port.buyback_price(self.view, ware))))

        self.app.push_screen(GiveUpDialog(heading, self.view, lead, wares, offer), picked)

    def _restock(self) -> None:
        current = self._menu.current
        self._menu.show(self._items())
        self._menu.select(current and current.value)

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
            Item(
                do.Mend(), "Mend 1 hull", "whole" if whole else self._tag(port.repair_price(view))
            ),
            Item(do.Reroll(), "See other wares", self._tag(port.reroll_price(view))),
            Item(_SELL, "Sell back…", enabled=bool(view.relics or view.tools)),
            Item(do.Sail(), "Set sail", self.game.keymap.label("sail")),
        ]

    def _ware_item(self, ware: Ware) -> Item:
        content, for_sale = self.view.content, ware in self._wares()
        tag = self._tag(port.price(self.view, ware), ware) if for_sale else "sold"
        rules = ware.entry(content).describe(content) if self.has_class("-roomy") else ""
        return Item(ware, cards.ware_label(content, ware), tag, rules, enabled=for_sale)

    def _tag(self, price: int, ware: Ware | None = None) -> Content:
        """A price beyond the purse is struck through."""
        tone = "bold $gold" if price <= self.view.coins else "strike $muted"
        figure = Content.styled(f"${price}", tone)
        return joined(
            (ware.rack.removesuffix("s") if ware else "", figure.pad_left(4 - len(figure)))
        )

    def _ware_card(self, ware: Ware) -> Content:
        view, price = self.view, port.price(self.view, ware)
        if ware not in self._wares():
            return cards.ware_card(view.content, ware)
        short = Content.styled(f"You are {price - view.coins} short.", "$bad")
        rack = ware.rack
        held = f"{rack.capitalize()} aboard: {len(view.held(rack))} of {slots(view, rack)}."
        terms = joined((coins(price) + ".", short if price > view.coins else "", muted(held)))
        idle = Content.styled(missing_family(view, ware), "$bad")
        return cards.ware_card(view.content, ware, joined((terms, idle)))

    def _detail(self) -> Content:
        view, choice = self.view, self._menu.current and self._menu.current.value
        match choice:
            case Ware():
                return self._ware_card(choice)
            case do.Mend():
                hull = f"The hull stands at {view.hull} of {max_hull(view)}."
                return _service("The shipwright", "Pitch, oakum, no questions.", hull)
            case do.Reroll():
                rise = f"Each further look costs {view.content.voyage.reroll_rise} more."
                return _service("The back room", "New wares take the place of these.", rise)
            case do.Sail():
                return _service("The open sea", "Back to the chart. The port will not wait.")
            case _:
                return _service("The pawnbroker", "Pays part of the price, and frees a slot.")

    def _detail_lines(self, size: Size) -> list[Content]:
        return squeezed(self._detail(), size)

    def _rack_lines(self, size: Size) -> list[Content]:
        return rack_lines(self.view, *size, lit=fired(self.events))

    def _paint(self, size: Size, look: Look) -> Canvas:
        scene = Scene(size, look, sea_of(self.view), DUSK, self.place)
        scene.harbour()
        scene.ship(0.24)
        return scene.canvas


def _service(name: str, *words: str) -> Content:
    return paragraphs(Content.styled(name, "bold $gold"), *words)
