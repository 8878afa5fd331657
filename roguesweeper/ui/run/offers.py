"""Picking a relic or a tool: from an offer, or from the rack to give one up."""

from collections.abc import Callable, Sequence

from textual.app import ComposeResult

from roguesweeper.campaign.actions import Decline, Take
from roguesweeper.campaign.racks import is_full
from roguesweeper.campaign.state import Item as Ware
from roguesweeper.campaign.state import VoyageView
from roguesweeper.ui.cards import ware_label
from roguesweeper.ui.kit.dialogs import Dialog
from roguesweeper.ui.kit.screen import Result
from roguesweeper.ui.run.gear import aboard, missing_family, standing
from roguesweeper.ui.run.inspector import Inspector
from roguesweeper.ui.run.status import ship_topics, status_line
from roguesweeper.ui.widgets.drawn import Lines
from roguesweeper.ui.widgets.menu import Item, Menu
from roguesweeper.ui.widgets.text import Text
from roguesweeper.ui.widgets.typeset import Words, joined, muted


class _WarePicker(Dialog[Result]):
    WIDTH = 76
    DEFAULT_CSS = """
    _WarePicker > .box { padding: 0 1; }
    _WarePicker > .topbar { dock: top; }
    _WarePicker .lead { padding: 1 2; }
    _WarePicker Menu { max-height: 62vh; margin-bottom: 1; }
    """

    def __init__(self, heading: str, view: VoyageView) -> None:
        super().__init__(heading)
        self.view = view

    def compose(self) -> ComposeResult:
        """Hull and coins bear on the choice, so they are not dimmed with the screen below."""
        yield Lines(lambda size: [status_line(self.view, "", (), size.width)], classes="topbar")
        yield from super().compose()

    def entry(self, ware: Ware, note: Words) -> Item:
        content = self.view.content
        return Item(ware, ware_label(content, ware), note, ware.entry(content).describe(content))

    def bar(self) -> Sequence[tuple[str, str]]:
        return [("choose", "choose"), ("ship", "ship")]

    def action_ship(self) -> None:
        self.app.push_screen(Inspector("The ship", ship_topics(self.view)))


class GiveUpDialog(_WarePicker[Ware | None]):
    HEADING = "Giving something up"
    HELP = "Pick what is to leave the ship. {back} keeps everything."

    def __init__(
        self,
        heading: str,
        view: VoyageView,
        lead: Words,
        wares: Sequence[Ware],
        note: Callable[[Ware], Words] | None = None,
    ) -> None:
        super().__init__(heading, view)
        self._lead = lead
        notes = [note(ware) if note else standing(view, ware) for ware in wares]
        self._items = [*map(self.entry, wares, notes), Item(None, "Keep them all")]

    def contents(self) -> ComposeResult:
        menu = Menu(self._items)
        menu.select(None)
        yield Text(self._lead, classes="lead")
        yield menu

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        if self.is_active:
            self.dismiss(message.value)


class OfferDialog(_WarePicker[Take | Decline | None]):
    """Going back only puts the choice off."""

    HEADING = "An offer"
    HELP = (
        "Take one, free, or leave them. If the rack is full, you are asked what to give up. "
        "{back} lets you look round first; the offer returns with your next move."
    )

    def __init__(self, view: VoyageView) -> None:
        self._wares = view.offers[0]
        super().__init__(f"A {self._wares[0].rack.removesuffix('s')} for the taking", view)

    def contents(self) -> ComposeResult:
        rack, several = self._wares[0].rack, len(self._wares) > 1
        full = muted("The rack is full, so something must go.") if is_full(self.view, rack) else ""
        yield Text(joined(("Take one." if several else "It is yours.", full)), classes="lead")
        notes = (
            missing_family(self.view, ware) or ", ".join(ware.entry(self.view.content).all_tags)
            for ware in self._wares
        )
        leave = Item(None, "Leave them" if several else "Leave it")
        yield Menu([*map(self.entry, self._wares, notes), leave])

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        ware: Ware | None = message.value
        if not self.is_active:
            return
        if ware is None:
            self.dismiss(Decline())
        elif is_full(self.view, ware.rack):
            self._make_room(ware)
        else:
            self.dismiss(Take(ware))

    def _make_room(self, ware: Ware) -> None:
        def swap(dropped: Ware | None) -> None:
            if dropped:
                self.dismiss(Take(ware, dropped.id))

        lead = f"What goes overboard to make room for {ware.entry(self.view.content).name}?"
        held = aboard(self.view, ware.rack)
        self.app.push_screen(GiveUpDialog("The rack is full", self.view, lead, held), swap)
