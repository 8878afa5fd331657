"""Picking a relic or a tool: from an offer, or from the rack."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from roguesweeper.campaign.actions import Decline, Pick, Take
from roguesweeper.campaign.items import Item as Ware
from roguesweeper.campaign.powers.choosing import choosable, owner_of, verb_of
from roguesweeper.campaign.racks import can_part_with, is_full, needs_room
from roguesweeper.campaign.state import VoyageView
from roguesweeper.engine.english import sentence
from roguesweeper.packs.vocabulary.effects import describe_effects
from roguesweeper.ui.cards import rarity, rules, ware_card, ware_label
from roguesweeper.ui.kit.dialogs import Dialog
from roguesweeper.ui.kit.screen import Result
from roguesweeper.ui.run.gear import aboard, held_label, held_rules, missing_family, standing
from roguesweeper.ui.run.inspector import Inspector, Topic, topic_key
from roguesweeper.ui.run.status import ship_topics, status_line
from roguesweeper.ui.widgets.drawn import Lines
from roguesweeper.ui.widgets.menu import Item, Menu
from roguesweeper.ui.widgets.text import Page, Text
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
        view = self.view
        if ware.id in view.held(ware.rack):
            return Item(ware, held_label(view, ware), note, held_rules(view, ware))
        return Item(ware, ware_label(view.content, ware), note, rules(view.content, ware))

    def bar(self) -> Sequence[tuple[str, str]]:
        return [("choose", "choose"), ("ship", "ship")]

    def action_ship(self) -> None:
        self.app.push_screen(Inspector("The ship", ship_topics(self.view, self.game.look)))


class CardPicker(_WarePicker[Result]):
    """A list on the left, and the whole card of what is picked on the right."""

    WIDTH = 78
    DEFAULT_CSS = """
    CardPicker .lead { height: 3; padding: 0 1 1 1; }
    CardPicker Horizontal { height: 62vh; max-height: 18; }
    CardPicker Horizontal Menu { width: 33; height: 100%; max-height: 100%; margin: 0; }
    CardPicker Page { width: 1fr; padding-left: 1; border-left: solid $line; }
    CardPicker Page:focus { border-left: solid $primary; }
    """

    def __init__(self, heading: str, view: VoyageView) -> None:
        super().__init__(heading, view)
        self._lead, self._menu = Text(self.lead(), classes="lead"), Menu(self.items())
        self._page = Page(self.card(self._menu.items[0].value))

    def lead(self) -> Content:
        return Content()

    def items(self) -> list[Item]:
        raise NotImplementedError

    def card(self, value: Any) -> Content:
        raise NotImplementedError

    def contents(self) -> ComposeResult:
        if self.lead():
            yield self._lead
        yield Horizontal(self._menu, self._page)

    def bar(self) -> Sequence[tuple[str, str]]:
        return [*super().bar(), ("right", "scroll the text")]

    def show_items(self) -> None:
        self._lead.update(self.lead())
        self._menu.show(self.items())
        self.refresh_keys()

    def on_menu_highlighted(self, message: Menu.Highlighted) -> None:
        self._page.show(self.card(message.value))

    def action_left(self) -> None:
        self.set_focus(self._menu)

    def action_right(self) -> None:
        self.set_focus(self._page)


class GiveUpDialog(_WarePicker[Ware | None]):
    HEADING = "Giving something up"
    HELP = "Pick what is to leave the ship. {back} keeps everything."
    DEFAULT_CSS = "GiveUpDialog.-snug Menu { max-height: 50vh; }"

    def __init__(
        self,
        heading: str,
        view: VoyageView,
        lead: Words,
        wares: Sequence[Ware],
        note: Callable[[Ware], Words] | None = None,
        gaining: Ware | None = None,
    ) -> None:
        super().__init__(heading, view)
        self._lead, self._gaining = lead, gaining
        notes = [note(ware) if note else standing(view, ware) for ware in wares]
        self._items = [*map(self._parting, wares, notes), Item(None, "Keep them all")]

    def _parting(self, ware: Ware, note: Words) -> Item:
        if can_part_with(self.view, ware, self._gaining):
            return self.entry(ware, note)
        return replace(self.entry(ware, "it stays"), enabled=False)

    def contents(self) -> ComposeResult:
        menu = Menu(self._items)
        menu.select(None)
        yield Text(self._lead, classes="lead")
        yield menu

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        if self.is_active:
            self.dismiss(message.value)


class PickDialog(_WarePicker[Pick | None]):
    """Going back only puts the choice off."""

    HEADING = "A pick"
    HELP = "One must be picked. {back} lets you look round first; this returns with your next move."

    def __init__(self, view: VoyageView) -> None:
        self._pick = view.picks[0]
        super().__init__(view.content.name_of(*owner_of(self._pick)), view)

    def contents(self) -> ComposeResult:
        effect, view = self._pick.effect, self.view
        terms = sentence(describe_effects((effect, *self._pick.then), view.content))
        question = f"Which {effect.RACK.removesuffix('s')} will you {verb_of(effect)}?"
        yield Text(joined((Content.styled(question, "bold"), muted(terms)), "\n"), classes="lead")
        yield Menu([self.entry(ware, standing(view, ware)) for ware in choosable(view)])

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        if self.is_active:
            self.dismiss(Pick(message.value))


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
        ask = joined(("Take one." if several else "It is yours.", full))
        yield Text(joined((ask, muted(self._about_tags())), "\n"), classes="lead")
        notes = map(self._note, self._wares)
        leave = Item(None, "Leave them" if several else "Leave it")
        yield Menu([*map(self.entry, self._wares, notes), leave])

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        ware: Ware | None = message.value
        if not self.is_active:
            return
        if ware is None:
            self.dismiss(Decline())
        elif needs_room(self.view, ware):
            self._make_room(ware)
        else:
            self.dismiss(Take(ware))

    def bar(self) -> Sequence[tuple[str, str]]:
        return [*super().bar(), ("inspect", "inspect")]

    def action_inspect(self) -> None:
        content, current = self.view.content, self.query_one(Menu).current
        topics = [
            Topic(topic_key(*ware), ware_label(content, ware), partial(ware_card, content, ware))
            for ware in self._wares
        ]
        first = topic_key(*current.value) if current and current.value else ""
        self.app.push_screen(
            Inspector(self.heading, [*topics, *ship_topics(self.view, self.game.look)], first)
        )

    def _tags(self, ware: Ware) -> dict[str, bool]:
        """Each of its tags, and whether a relic aboard has it too."""
        content = self.view.content
        carried = {tag for relic in self.view.relics for tag in content.relics[relic].tags}
        return {tag: tag in carried for tag in ware.entry(content).tags}

    def _about_tags(self) -> str:
        tags = {tag: shared for ware in self._wares for tag, shared in self._tags(ware).items()}
        if not tags:
            return ""
        if any(tags.values()):
            return "Gear that shares a tag works well together. ✓ is a tag aboard."
        return f"Gear that shares a tag, such as {next(iter(tags))}, works well together."

    def _note(self, ware: Ware) -> Content:
        tags = (
            Content.styled(f"{tag} ✓", "$good") if is_shared else tag
            for tag, is_shared in self._tags(ware).items()
        )
        suits = missing_family(self.view, ware) or joined(tags, ", ")
        return joined((suits, rarity(self.view.content, ware)), " ∙ ")

    def _make_room(self, ware: Ware) -> None:
        def swap(dropped: Ware | None) -> None:
            if dropped:
                self.dismiss(Take(ware, dropped.id))

        content = self.view.content
        question = Content.assemble(
            "What goes overboard to make room for ", ware_label(content, ware), "?"
        )
        lead = joined((question.stylize("bold"), rules(content, ware)), "\n")
        held = aboard(self.view, ware.rack)
        self.app.push_screen(
            GiveUpDialog("The rack is full", self.view, lead, held, gaining=ware), swap
        )
