"""The end of a voyage: how it went, what it earned, and a text to share."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.geometry import Size

from roguesweeper.campaign import story
from roguesweeper.campaign.actions import SailOn
from roguesweeper.campaign.daily import daily_seed
from roguesweeper.campaign.open_sea import can_sail_on
from roguesweeper.campaign.pearls import pearls_earned
from roguesweeper.campaign.result_text import MARKS, share_text
from roguesweeper.campaign.state import Status
from roguesweeper.campaign.turn_events import Ended
from roguesweeper.engine.english import counted, listed
from roguesweeper.session import Session
from roguesweeper.ui import routes
from roguesweeper.ui.cards import rank_name
from roguesweeper.ui.island.screen import IslandScreen
from roguesweeper.ui.kit.clipboard import COPY_HELP, copy
from roguesweeper.ui.kit.file_errors import attempt
from roguesweeper.ui.kit.screen import layout_size
from roguesweeper.ui.look.canvas import Canvas
from roguesweeper.ui.look.themes import Look
from roguesweeper.ui.pictures.history_chart import HistoryChart
from roguesweeper.ui.pictures.scenes import DAWN, GALE, Scene
from roguesweeper.ui.run import results
from roguesweeper.ui.run.screen import VoyageScreen
from roguesweeper.ui.run.status import sea_of, ship_likeness
from roguesweeper.ui.voyage.chart.preview import stop_name
from roguesweeper.ui.voyage.tale import TaleScreen
from roguesweeper.ui.widgets.drawn import Lines, Painting
from roguesweeper.ui.widgets.menu import Item, Menu
from roguesweeper.ui.widgets.typeset import joined, squeezed, wrapped

_BARS, _MENU_WIDTH, _PANEL_EDGES = 2, 24, 4
_FIGURES = {False: 9, True: 15}
"""The lines that they can use, by whether the window is roomy."""
_LEAST_PICTURE = 4
_NOT_RECORDED = "Not recorded: nothing is earned until the game can be saved. It keeps trying."


class EndingScreen(VoyageScreen):
    HEADING = "The end of a voyage"
    HELP = (
        "Every voyage earns pearls, which the harbour trades for ships and relics. The chart shows "
        f"hull and coins on leaving each stop. Each island is a mark: {MARKS}.\n\n{COPY_HELP}\n\n"
        "After a full voyage is won you may sail on into the open sea, where quotas grow until the "
        "boat sinks. The win is already paid, and nothing there can take it away."
    )
    DEFAULT_CSS = """
    EndingScreen #verdict { padding: 0 1; }
    EndingScreen #totals { width: 26; height: 100%; }
    EndingScreen #share { width: 1fr; height: 100%; }
    EndingScreen #next { width: 24; }
    EndingScreen.-roomy #verdict { padding: 1 2; }
    EndingScreen #islands { display: none; width: 44; height: 100%; }
    EndingScreen.-snug #totals { width: 42; }
    EndingScreen.-roomy #totals { width: 24; }
    EndingScreen.-roomy #islands { display: block; }
    """

    @property
    def won(self) -> bool:
        return self.view.status is Status.WON

    @property
    def place(self) -> str:
        if self.view.mode.open_sea:
            return "Won, and sailed on"
        return "The voyage is won" if self.won else "Sunk"

    def body(self) -> ComposeResult:
        onward_sea = [Item("on", Content.styled("Sail the open sea", "$gold"))]
        is_challenge = self.view.mode.challenge is not None
        is_todays = self.view.daily and self.view.seed == daily_seed(datetime.now(UTC).date())
        choices = [
            Item("challenges", "The challenges") if is_challenge else Item("new", "A new voyage"),
            *(onward_sea if can_sail_on(self.view) else ()),
            Item("practise", "Practise it again")
            if is_todays
            else Item("again", "This seed again"),
            *([Item("review", "Review the digs")] if self.can_review else ()),
            Item("copy", "Copy the result"),
            *([Item("story", "The epilogue")] if any(self._story()) else ()),
            Item("wreck", "The last island") if self.view.visit else Item("title", "The title"),
        ]
        panels = {
            "Totals": Lines(self._totals, id="totals"),
            "Islands": Lines(self._islands, id="islands"),
            "Hull and coins": HistoryChart(self.view.record.trail),
            "What next": Vertical(Menu(choices), id="next"),
            "To share": Lines(self._share, id="share"),
        }
        for title, panel in panels.items():
            panel.border_title = title
            panel.add_class("panel")
        totals, islands, trail, onward, share = panels.values()
        yield Painting(self._paint)
        yield Lines(self._verdict, id="verdict")
        yield Horizontal(totals, islands, trail, id="figures")
        yield Horizontal(onward, share, id="foot")

    def on_mount(self) -> None:
        self.on_resize()
        self._await_record()

    def arrive(self) -> None:
        if any(isinstance(event, Ended) for event in self.events):
            self._tell_ending()

    def _tell_ending(self) -> None:
        if any(told := self._story()):
            self.app.push_screen(TaleScreen(self.view, self.place, *told))

    def _story(self) -> tuple[list[story.ToldPassage], list[story.ToldPassage]]:
        return story.ending(self.view), story.epilogue(self.view)

    def _await_record(self) -> None:
        if not self.session.is_recorded:
            self.set_timer(0.5, self._await_record)
            return
        self.on_resize()
        for lines in self.query(Lines):
            lines.redraw()

    def on_resize(self) -> None:
        """The words take the lines that they need. The picture gives way, then the figures."""
        size = layout_size(self)
        share = wrapped(self._share_text(), size.width - _MENU_WIDTH - _PANEL_EDGES)
        verdict = len(self._verdict(size)) + (2 if self.is_roomy else 0)
        room = size.height - _BARS - verdict
        foot = min(room, max(len(share), len(self.query_one(Menu).items)) + 2)
        figures = room - foot
        has_picture = figures - _FIGURES[self.is_roomy] >= _LEAST_PICTURE
        self.query_one(Painting).display = has_picture
        figures = _FIGURES[self.is_roomy] if has_picture else figures
        for part, height in (("#foot", foot), ("#verdict", verdict), ("#figures", figures)):
            self.query_one(part).styles.height = height

    def bar(self) -> Sequence[tuple[str, str]]:
        return [("choose", "choose"), ("review", "review"), ("ship", "ship"), ("back", "title")]

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        view = self.view
        if not self.is_active:
            return
        if message.value == "copy":
            copy(self, self._share_text())
        elif message.value == "wreck":
            self.hand_on()
            self.app.switch_screen(IslandScreen(self.session))
        elif message.value == "story":
            self._tell_ending()
        elif message.value == "review":
            self.action_review()
        elif message.value == "on":
            if self.act(SailOn()):
                self.move_on()
        elif message.value == "practise":
            self.game.go(routes.DailyVoyage())
        elif message.value == "challenges":
            self.game.go(routes.Challenges())
        elif message.value == "again" and view.mode.challenge:
            begin = partial(Session.begin, view.seed, challenge=view.mode.challenge)
            attempt(self.app, begin, lambda session: self.game.go(routes.OpenRun(session)))
        elif message.value == "title":
            self.action_back()
        else:
            seed = view.seed if message.value == "again" else ""
            self.game.go(routes.NewVoyage(seed, view.ship, view.rank, view.mode.short))

    def _share_text(self) -> str:
        return share_text(self.session.past or self.view)

    def _verdict(self, size: Size) -> list[Content]:
        view, past, profile = self.view, self.session.past, self.session.profile
        opened = f"Unlocked: {listed(past.opened)}!" if past and past.opened else ""
        room = Size(layout_size(self).width - 4, 2)
        news = [self._earnings(), *squeezed(Content.styled(opened, "bold $good"), room)]
        score = view.record.score
        counts = past and not (past.practice or view.mode.open_sea)
        is_best = counts and score and score >= profile.best_score
        best = Content.styled("Your best!", "bold $good") if is_best else ""
        scored = joined((results.score_line("Score", score), best), "  ")
        if not self.is_roomy:
            return [joined((scored, self._fate()), "  "), *news]
        best_island = results.best_island_line(view.record.islands)
        return [self._fate(), joined((scored, best_island), "   "), *news]

    def _fate(self) -> Content:
        view = self.view
        ship = view.content.ships[view.ship].name
        if not self.won:
            where = stop_name(view, view.stop) if view.stop else sea_of(view).name
            return Content.styled(f"The {ship} was lost at {where}.", "bold $bad")
        deed = "reaches the edge of the world" if view.mode.open_sea else "comes home in triumph"
        return Content.styled(f"The {ship} {deed}.", "bold $good")

    def _earnings(self) -> Content:
        view, session, past = self.view, self.session, self.session.past
        if not session.is_recorded:
            return Content.styled(_NOT_RECORDED, "bold $bad")
        if view.mode.practice or (past and past.practice):
            return Content("Practice: only the first attempt at a daily voyage counts and pays.")
        if past and past.reach is not None:
            far = Content.styled(
                f"{counted(past.reach, 'island(s)')} into the open sea", "bold $primary"
            )
            return far + f"; your farthest is {session.profile.best_reach}. The win stands."
        earned = past.pearls if past else pearls_earned(view)
        pearls = Content.styled(f"+{counted(earned, 'pearl(s)')}", "bold $primary")
        pearls += f", and {session.profile.pearls} to spend in the harbour."
        news = f"{past.challenge} is beaten." if past and past.challenge and past.won else ""
        if session.rank_opened:
            news = f"{rank_name(view.content, session.rank_opened)}, is open."
        return joined((pearls if session.name else "", Content.styled(news, "bold $gold")))

    def _totals(self, size: Size) -> list[Content]:
        totals = {total.value: count for total, count in self.view.record.totals.items()}
        return results.totals_table(totals, size.width, columns=max(1, size.width // 18))

    def _islands(self, size: Size) -> list[Content]:
        return results.islands_table(self.view.record.islands[-size.height :], size.width)

    def _share(self, size: Size) -> list[Content]:
        return squeezed(Content(self._share_text()), size)

    def _paint(self, size: Size, look: Look) -> Canvas:
        scene = Scene(size, look, sea_of(self.view), DAWN if self.won else GALE, self.view.seed)
        if self.won:
            scene.harbour()
            scene.ship(0.26, ship_likeness(self.view))
        else:
            scene.wreck(0.5, ship_likeness(self.view))
        return scene.canvas
