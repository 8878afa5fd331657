"""The screen of an event at sea: the scene, the choices with their terms, and the outcome."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Center, Vertical
from textual.content import Content
from textual.geometry import Size

from roguesweeper.campaign.actions import Action, Choose
from roguesweeper.campaign.sea_events import obstacle, remarks
from roguesweeper.campaign.turn_events import Answered, Event
from roguesweeper.packs.models.sea_events import Choice
from roguesweeper.packs.vocabulary.effects import AnyEffect
from roguesweeper.packs.vocabulary.effects.gear import GainRelic, TransformRelic
from roguesweeper.session import Session
from roguesweeper.ui.look.canvas import Canvas
from roguesweeper.ui.look.themes import Look
from roguesweeper.ui.pictures.likeness import Likeness
from roguesweeper.ui.pictures.scenes import NIGHT, SKIES, Scene
from roguesweeper.ui.run.narration import narrate
from roguesweeper.ui.run.status import sea_of, ship_likeness
from roguesweeper.ui.voyage.afloat import AfloatScreen
from roguesweeper.ui.widgets.drawn import Painting
from roguesweeper.ui.widgets.menu import Item, Menu
from roguesweeper.ui.widgets.text import Text
from roguesweeper.ui.widgets.typeset import joined, muted, paragraphs


class SeaEventScreen(AfloatScreen):
    HEADING = "An event"
    HELP = (
        "Each choice states what it costs and what it gives, and a gamble states its odds. No "
        "gamble can sink the boat. A choice that you cannot pay for is closed."
    )
    DEFAULT_CSS = """
    SeaEventScreen > Center { max-height: 20; }
    SeaEventScreen #story { max-width: 88; height: auto; min-height: 12; padding: 1 1 0 1; }
    SeaEventScreen #story Text { padding: 0 2 1 2; }
    SeaEventScreen #story Menu { max-height: 12; }
    SeaEventScreen.-roomy #story { min-height: 18; padding-top: 2; }
    """

    def __init__(self, session: Session, events: Sequence[Event] = ()) -> None:
        super().__init__(session, events)
        self._sea_event = self.view.content.events[self.view.event or ""]
        self._page = self._sea_event.page(self.view.page)
        news = joined(narrate(self.view, events)).stylize_before("$muted")
        self._story = Text(joined((self._page.text, news), "\n"))
        self._painting = Painting(self._paint)
        self._is_between_pages = False
        self._menu = Menu(self._items())
        self._select_an_open_choice()

    @property
    def place(self) -> str:
        return self._sea_event.name

    def body(self) -> ComposeResult:
        yield self._painting
        yield Center(Vertical(self._story, self._menu, id="story"))

    def bar(self) -> Sequence[tuple[str, str]]:
        return [("choose", "choose"), ("ship", "ship"), ("back", "title")]

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        if not self.is_active:
            return
        if self._is_between_pages:
            self._turn_page()
        elif self.view.event:
            self.act(Choose(message.value))
        else:
            self.move_on()

    def show(self, action: Action) -> None:
        answer = next((event for event in self.events if isinstance(event, Answered)), None)
        if answer:
            self._story.update(self._outcome(answer))
            self._is_between_pages = self.view.event is not None
        self._menu.show(self._items())

    def _turn_page(self) -> None:
        self._page, self._is_between_pages = self._sea_event.page(self.view.page), False
        self._story.update(self._page.text)
        self._menu.show(self._items())
        self._select_an_open_choice()
        self._painting.redraw()
        self.ask_about_offer()

    def _select_an_open_choice(self) -> None:
        self._menu.select(next((item.value for item in self._menu.items if item.enabled), None))

    def carried_events(self) -> Sequence[Event]:
        return ()

    def _items(self) -> list[Item]:
        if self._is_between_pages or not self.view.event:
            return [Item(None, Content.styled("Go on" if self.view.event else "Sail on", "bold"))]
        return [self._item(*choice) for choice in enumerate(self._page.choices)]

    def _item(self, number: int, choice: Choice) -> Item:
        closed, terms = obstacle(self.view, choice), choice.describe(self.view.content)
        content = self.view.content
        # A relic that cannot be declined is part of the price, so its rules are stated too.
        for relic in filter(None, map(_forced_relic, choice.do)):
            terms += f" {content.relics[relic].name}: {content.relics[relic].describe(content)}"
        if not closed:
            terms = " ".join((terms, *remarks(self.view, choice)))
        return Item(number, choice.label, closed or "", terms, enabled=not closed)

    def _outcome(self, answer: Answered) -> Content:
        choice = self._sea_event.page(answer.page).choices[answer.choice]
        luck = Content()
        if gamble := choice.gamble:
            luck = Content.styled(gamble.won or "Luck is with you.", "bold $good")
            if not answer.won:
                luck = Content.styled(gamble.lost or "Luck is against you.", "bold $bad")
        changes = joined(narrate(self.view, self.events), "\n")
        return paragraphs(muted(f"▸ {choice.label}"), joined((choice.outcome, luck)), changes)

    def _paint(self, size: Size, look: Look) -> Canvas:
        page = self._page if self._page.sprite or self._page.art else self._sea_event
        # Rows of text are thin lines, which show only against the night.
        sky = SKIES[self._sea_event.sky] if page.sprite else NIGHT
        scene = Scene(size, look, sea_of(self.view), sky, self.place)
        scene.ship(0.27 if page.sprite or page.art else 0.5, ship_likeness(self.view))
        scene.show(Likeness.of(self.view.content, page), 0.68)
        return scene.canvas


def _forced_relic(effect: AnyEffect) -> str | None:
    if isinstance(effect, TransformRelic):
        return effect.into
    return effect.relic if isinstance(effect, GainRelic) else None
