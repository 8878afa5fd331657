"""The end of a voyage: how it went, what it earned, and a text to share."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.geometry import Size

from roguesweeper.campaign.profile import share_text
from roguesweeper.campaign.state import Status
from roguesweeper.campaign.voyage import pearls_earned
from roguesweeper.engine.english import counted
from roguesweeper.ui import routes
from roguesweeper.ui.cards import rank_name
from roguesweeper.ui.island.screen import IslandScreen
from roguesweeper.ui.look.canvas import Canvas
from roguesweeper.ui.look.themes import Look
from roguesweeper.ui.pictures.history_chart import HistoryChart
from roguesweeper.ui.pictures.scenes import DAWN, GALE, Scene
from roguesweeper.ui.run import results
from roguesweeper.ui.run.screen import VoyageScreen
from roguesweeper.ui.run.status import sea_of
from roguesweeper.ui.voyage.chart.preview import stop_name
from roguesweeper.ui.widgets.drawn import Lines, Painting
from roguesweeper.ui.widgets.menu import Item, Menu
from roguesweeper.ui.widgets.typeset import joined, squeezed


class EndingScreen(VoyageScreen):
    HEADING = "The end of a voyage"
    HELP = (
        "Every voyage earns pearls, which the harbour trades for ships and relics. The chart shows "
        "hull and coins on leaving each stop. The result is copied through the terminal; if yours "
        "does not allow that, hold shift and select the text."
    )
    DEFAULT_CSS = """
    EndingScreen #verdict { height: 2; padding: 0 1; }
    EndingScreen #figures { height: 9; }
    EndingScreen #totals { width: 26; height: 100%; }
    EndingScreen #foot { height: 6; }
    EndingScreen #share { width: 1fr; height: 100%; }
    EndingScreen #next { width: 26; }
    EndingScreen.-roomy #verdict { height: 4; padding: 1 2; }
    EndingScreen.-roomy #figures { height: 13; }
    EndingScreen.-roomy #totals, EndingScreen.-roomy #next { width: 32; }
    EndingScreen.-roomy #foot, EndingScreen.-modded #foot { height: 7; }
    EndingScreen #islands { display: none; width: 44; height: 100%; }
    EndingScreen.-scored #foot { height: 8; }
    EndingScreen.-scored.-modded #foot { height: 9; }
    EndingScreen.-scored #next { width: 23; }
    EndingScreen.-scored.-snug #totals { width: 42; }
    EndingScreen.-scored.-roomy #verdict { height: 5; }
    EndingScreen.-scored.-roomy #figures { height: 15; }
    EndingScreen.-scored.-roomy #totals { width: 24; }
    EndingScreen.-scored.-roomy #islands { display: block; }
    """

    @property
    def won(self) -> bool:
        return self.view.status is Status.WON

    @property
    def place(self) -> str:
        return "The voyage is won" if self.won else "Sunk"

    def body(self) -> ComposeResult:
        self.set_class(self.view.content.voyage.scoring, "-scored")
        self.set_class(bool(self.view.mods), "-modded")
        choices = [
            Item("new", "A new voyage"),
            Item("again", "This seed again"),
            Item("copy", "Copy the result"),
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

    def bar(self) -> Sequence[tuple[str, str]]:
        return [("choose", "choose"), ("ship", "ship"), ("back", "title")]

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        view = self.view
        if not self.is_active:
            return
        if message.value == "copy":
            self.app.copy_to_clipboard(share_text(self.view))
            self.notify("Copied. If your terminal forbids that, hold shift and select the text.")
        elif message.value == "wreck":
            self.hand_on()
            self.app.switch_screen(IslandScreen(self.session))
        elif message.value == "title":
            self.action_back()
        else:
            seed = view.seed if message.value == "again" else ""
            self.game.go(routes.NewVoyage(seed, view.ship, view.rank))

    def _verdict(self, size: Size) -> list[Content]:
        view, session = self.view, self.session
        ship = view.content.ships[view.ship].name
        if self.won:
            fate = Content.styled(f"The {ship} comes home in triumph.", "bold $good")
        else:
            where = stop_name(view, view.stop) if view.stop else sea_of(view).name
            fate = Content.styled(f"The {ship} was lost at {where}.", "bold $bad")
        pearls = Content.styled(f"+{counted(pearls_earned(view), 'pearl(s)')}", "bold $primary")
        pearls += f", and {session.profile.pearls} to spend in the harbour."
        opened = session.rank_opened
        rank = f"{rank_name(view.content, opened)}, is open." if opened else ""
        earned = joined((pearls if session.name else "", Content.styled(rank, "bold $gold")))
        if not view.content.voyage.scoring:
            return [fate, earned]
        score = view.record.score
        is_best = session.name and score and score >= session.profile.best_score
        best = Content.styled("Your best!", "bold $good") if is_best else ""
        scored = joined((results.score_line("Score", score), best), "  ")
        if not self.is_roomy:
            return [joined((scored, fate), "  "), earned]
        return [
            fate,
            joined((scored, results.best_island_line(view.record.islands)), "   "),
            earned,
        ]

    def _totals(self, size: Size) -> list[Content]:
        totals = {total.value: count for total, count in self.view.record.totals.items()}
        return results.totals_table(totals, size.width, columns=max(1, size.width // 18))

    def _islands(self, size: Size) -> list[Content]:
        return results.islands_table(self.view.record.islands[-size.height :], size.width)

    def _share(self, size: Size) -> list[Content]:
        lines = [Content(line) for line in share_text(self.view).splitlines()]
        # With no line to spare, a long one is cut short here. What is copied is whole.
        return lines if len(lines) >= size.height else squeezed(joined(lines, "\n"), size)

    def _paint(self, size: Size, look: Look) -> Canvas:
        scene = Scene(size, look, sea_of(self.view), DAWN if self.won else GALE, self.view.seed)
        if self.won:
            scene.harbour()
            scene.ship(0.26)
        else:
            scene.wreck(0.5)
        return scene.canvas
