"""The chart screen: look over the stops of a sea, and sail to one."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.geometry import Size
from textual.message import Message

from roguesweeper import background
from roguesweeper.campaign.actions import Action, Travel
from roguesweeper.campaign.state import Phase, VoyageView
from roguesweeper.campaign.turn_events import Event
from roguesweeper.packs.models.places import StopKind
from roguesweeper.session import Session
from roguesweeper.ui.kit.dialogs import Notice, in_turn
from roguesweeper.ui.kit.workers import let_frame_out
from roguesweeper.ui.look.canvas import Canvas
from roguesweeper.ui.look.themes import Look
from roguesweeper.ui.run.gear import rack_lines
from roguesweeper.ui.run.inspector import Topic
from roguesweeper.ui.run.narration import fired, narrate
from roguesweeper.ui.run.newcomer import is_first_landfall, is_second_chart
from roguesweeper.ui.run.status import sea_of
from roguesweeper.ui.voyage.afloat import AfloatScreen
from roguesweeper.ui.voyage.chart import places
from roguesweeper.ui.voyage.chart.drawing import SeaChart
from roguesweeper.ui.voyage.chart.places import Place
from roguesweeper.ui.voyage.chart.preview import preview, shown_name, stop_topics
from roguesweeper.ui.widgets.drawn import Lines, Painting
from roguesweeper.ui.widgets.text import clickable
from roguesweeper.ui.widgets.typeset import flavour, joined, muted, paragraphs, ruled, wrapped

_LABELS = "An island now shows its goal's sign, its quota, and $ the coins that it pays."
_THE_IDEA = (
    "Sail from left to right, a stop at a time. On each island, meet its goal and score its quota. "
    "Mines and foes cost hull, and a port mends it for coins."
)


class ChartMap(Painting):
    @dataclass
    class Pointed(Message):
        place: Place
        clicked: bool

    def __init__(self, view: VoyageView, chosen: Place, is_first: bool) -> None:
        super().__init__(self._draw)
        self.chosen = chosen
        self._view, self._is_first = view, is_first
        self._chart: SeaChart | None = None

    def show(self, view: VoyageView) -> None:
        """A new relic may have changed the quotas."""
        self._view, self._chart = view, None
        self.redraw()

    def chart(self, size: Size, look: Look) -> SeaChart:
        if self._chart is None or (self._chart.size, self._chart.look) != (size, look):
            self._chart = SeaChart(self._view, size, look, self._is_first)
        return self._chart

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._point(event, clicked=False)

    def on_click(self, event: events.Click) -> None:
        self._point(event, clicked=event.button == 1)

    def _point(self, event: events.MouseEvent, clicked: bool) -> None:
        offset = event.get_content_offset(self)
        if self._chart and offset is not None and (place := self._chart.place_at(offset)):
            self.screen.post_message(self.Pointed(place, clicked))

    def _draw(self, size: Size, look: Look) -> Canvas:
        return self.chart(size, look).canvas(self.chosen)


class ChartScreen(AfloatScreen):
    HEADING = "The chart"
    HELP = (
        "Sail from left to right, one stop at a time, to the boss of this sea. {up} and {down} "
        "pick a stop, {right} and {left} look ahead and back, and {choose} sails. With the mouse, "
        "point at a stop and click it.\n\nUnder each island stand its quota and the coins that "
        "it pays, or else its goal, and ◊ marks one where a chest holds a relic. ! marks an elite, "
        "which has more foes and a higher quota, and a prize for meeting it. "
        "Dots are the way sailed, and a faded stop is out of reach. "
        "{inspect} shows the chosen stop's mines, foes and rule, with pictures."
    )
    DEFAULT_CSS = """
    ChartScreen > Horizontal { height: 8; }
    ChartScreen > Horizontal > Lines { height: 100%; }
    ChartScreen #preview { width: 1fr; padding: 0 1; }
    ChartScreen #rack { display: none; width: 32; padding: 0 1; background: $surface; }
    ChartScreen.-roomy > Horizontal { height: 12; }
    ChartScreen.-roomy #rack { display: block; }
    """

    def __init__(self, session: Session, events: Sequence[Event] = ()) -> None:
        super().__init__(session, events)
        self._here = places.way_sailed(self.view)[-1]
        self._next = places.onward(self.view, self._here)
        self._sea = self.view.sea
        # No stop follows a boss, where the boat lies until its reward is picked.
        first = self._next[(len(self._next) - 1) // 2] if self._next else self._here
        self._is_first = is_first_landfall(session)
        self._map = ChartMap(self.view, first, self._is_first)
        self._preview = Lines(self._preview_lines, id="preview")
        self._rack = Lines(self._rack_lines, id="rack")
        self._dealing = asyncio.Lock()
        self._under_way = False

    @property
    def place(self) -> str:
        return sea_of(self.view).name

    @property
    def chosen(self) -> Place:
        return self._map.chosen

    def body(self) -> ComposeResult:
        yield self._map
        yield Horizontal(self._preview, self._rack)

    def bar(self) -> Sequence[tuple[str, str]]:
        ahead = [self._choices(step) for step in range(self._here.step + 1, len(self.view.chart))]
        looking = [("down", "other route")] * any(len(choices) > 1 for choices in ahead)
        looking += [("right", "look ahead")] * (len(ahead) > 1)
        reading = [("inspect", "inspect"), ("ship", "ship")]
        # Whoever has an island to review or relics to put in order has learnt the arrows.
        is_new = not (self.can_review or self.can_arrange)
        rest = looking + reading if is_new else [("rack", "order relics"), *reading, *looking]
        return [("choose", "sail there"), ("review", "review"), *rest, ("back", "title")]

    def topics(self) -> list[Topic]:
        return [*stop_topics(self.view, self.chosen, self.game.look), *super().topics()]

    def arrive(self) -> None:
        sea = sea_of(self.view)
        if not self.view.path and (handicaps := sea.describe(self.view.content)):
            words = paragraphs(flavour(sea.flavour), Content.styled(handicaps, "$gold"))
            in_turn(self.app, [Notice(sea.name, words)], self.ask_about_offer)
        else:
            super().arrive()
        self.call_after_refresh(self.run_worker, self._deal_each_way)

    def show(self, action: Action) -> None:
        if (
            isinstance(action, Travel)
            or self.view.phase is Phase.ENDED
            or self.view.sea != self._sea
        ):
            self.move_on()
        else:
            self._map.show(self.view)
            self.refresh_keys()
            self._preview.redraw()
            self._rack.redraw()

    def ask_about_offer(self) -> bool:
        """An offer made on entering the next sea is left to that sea's chart."""
        return self.view.sea == self._sea and super().ask_about_offer()

    def action_up(self) -> None:
        self._turn(-1)

    def action_down(self) -> None:
        self._turn(1)

    def action_left(self) -> None:
        self._look_at_step(self.chosen.step - 1)

    def action_right(self) -> None:
        self._look_at_step(self.chosen.step + 1)

    def action_leftmost(self) -> None:
        self._look_at_step(self._here.step + 1)

    def action_rightmost(self) -> None:
        self._look_at_step(len(self.view.chart) - 1)

    async def action_choose(self) -> None:
        """Later keys wait in order while the island is dealt, and the screen still draws."""
        if self.ask_about_offer():
            return
        if self.chosen not in self._next:
            self._look_at_step(self._here.step + 1)
        elif not self._under_way:
            chosen = self.chosen
            if self._needs_dealing(chosen):
                self._under_way = True
                self._preview.redraw()
                await self._deal(chosen)
                self._under_way = False
            if not self.act(Travel(chosen.lane)):
                self._preview.redraw()

    async def on_chart_map_pointed(self, message: ChartMap.Pointed) -> None:
        """A terminal that reports no hovering needs one click to look and one to sail."""
        if message.place != self.chosen:
            self._choose(message.place)
        elif message.clicked and message.place in self._next and self.is_active:
            await self.action_choose()

    def _choose(self, place: Place) -> None:
        self._map.chosen = place
        self._map.redraw()
        self._preview.redraw()

    def _choices(self, step: int) -> list[Place]:
        """The stops of a step that can still be reached, or all if it is behind the boat."""
        ahead = [place for place in places.beyond(self.view, self._here) if place.step == step]
        return sorted(ahead) or [Place(step, lane) for lane in range(len(self.view.chart[step]))]

    def _turn(self, by: int) -> None:
        choices = self._choices(self.chosen.step)
        index = choices.index(self.chosen) + by if self.chosen in choices else 0
        self._choose(choices[index % len(choices)])

    def _look_at_step(self, step: int) -> None:
        chart = self.view.chart

        def height(place: Place) -> float:
            return (place.lane + 0.5) / len(chart[place.step])

        if 0 <= step < len(chart):
            level = height(self.chosen)
            self._choose(min(self._choices(step), key=lambda place: abs(height(place) - level)))

    async def _deal_each_way(self) -> None:
        await let_frame_out()
        for place in sorted(self._next, key=lambda place: place != self.chosen):
            await self._deal(place)

    async def _deal(self, place: Place) -> None:
        """One at a time, so that the chosen island never waits for more than one other."""
        async with self._dealing:
            if self._needs_dealing(place):
                await background.run(self.session.foresee, Travel(place.lane))

    def _needs_dealing(self, place: Place) -> bool:
        has_sailed = len(self.view.path) > self._here.step + 1 or self.view.sea != self._sea
        if has_sailed or self.session.has_foreseen(Travel(place.lane)):
            return False
        return place.stop(self.view).kind in (StopKind.ISLAND, StopKind.BOSS)

    def _preview_lines(self, size: Size) -> list[Content]:
        if self.view.sea != self._sea:
            return []
        view, stop = self.view, self.chosen.stop(self.view)
        told = narrate(view, self.events)
        news = joined(told)
        # One sentence only names the relic that the player has just picked.
        if is_second_chart(self.session) and len(told) <= 1:
            news = Content.styled(_LABELS, "italic $primary")
        if not (news or view.path):
            news = flavour(sea_of(view).flavour)
        rank = "Boss: " if stop.kind is StopKind.BOSS else "Elite: " if stop.elite else ""
        name = rank + shown_name(view, self.chosen)
        room = size.width, size.height - 1, 1 if news else 0
        facts = preview(view, self.chosen, self.game.look, *room, is_first=self._is_first)
        lines = [ruled(name, self._way_there(), size.width), *facts]
        return [*lines, *[Content()] * (size.height - len(lines) - 1), news]

    def _way_there(self) -> Content:
        if self._under_way:
            return Content.styled("under way…", "bold $gold")
        if self.chosen in self._next:
            key = self.game.keymap.label("choose")
            return clickable(
                Content.assemble((key, "bold $gold"), (" sails here", "$foreground")), "choose"
            )
        if self.chosen in places.way_sailed(self.view):
            return muted("visited")
        ahead = self.chosen in places.beyond(self.view, self._here)
        return muted("further on" if ahead else "out of reach")

    def _rack_lines(self, size: Size) -> list[Content]:
        if self._is_first:
            return [ruled("The voyage", "", size.width), *wrapped(muted(_THE_IDEA), size.width)]
        return rack_lines(self.view, *size, lit=fired(self.events))
