"""The saved runs: to go on with one, to restore one from its backup, or to delete one."""

from collections.abc import Iterator, Sequence
from functools import partial

from textual.content import Content
from textual.geometry import Size

from roguesweeper.campaign.items import Item as Gear
from roguesweeper.campaign.powers.stats import max_hull
from roguesweeper.campaign.record import Waypoint
from roguesweeper.campaign.state import Status, VoyageView
from roguesweeper.campaign.voyage_words import mods_line, sea_name, whereabouts
from roguesweeper.engine.english import counted, sentence
from roguesweeper.packs.models.places import Sea
from roguesweeper.packs.problems import printable
from roguesweeper.storage.documents import Damaged, TooNew
from roguesweeper.storage.saves import Summary, delete_run, deletion_warning, summaries
from roguesweeper.ui import routes
from roguesweeper.ui.home_port.list_screen import ListScreen
from roguesweeper.ui.kit.dialogs import Confirm
from roguesweeper.ui.kit.file_errors import attempt, problem_text
from roguesweeper.ui.look.canvas import Canvas
from roguesweeper.ui.look.themes import Look
from roguesweeper.ui.pictures.scenes import DAWN, DUSK, GALE, NIGHT, Scene
from roguesweeper.ui.run.gear import held_label
from roguesweeper.ui.run.results import score_line
from roguesweeper.ui.run.status import sea_of, ship_likeness
from roguesweeper.ui.widgets.menu import Item, Menu
from roguesweeper.ui.widgets.text import clickable
from roguesweeper.ui.widgets.typeset import coins, joined, muted, paragraphs

_TABS = ("At sea", "Finished")
_EMPTY = (
    "No run is in progress. A voyage is saved here from its first move, and after every one.",
    "No voyage has ended yet.",
)
_OPEN_WATER = Sea(name="Open water", steps=(("port",),))
"""What is painted when there is no run whose sea could be."""


class RunsScreen(ListScreen):
    HEADING = "Saved runs"
    HELP = (
        "Every run is kept until you delete it, with {delete} or a click on the word. Deleting a "
        "finished one takes nothing from your pearls or your logbook. Choose a damaged run to be "
        "offered its backup. {left} and {right} change the tab."
    )
    DEFAULT_CSS = """
    RunsScreen #list { width: 44; }
    RunsScreen.-snug HistoryChart { display: none; }
    RunsScreen.-roomy #list { width: 52; }
    RunsScreen.-roomy > Horizontal { height: 62vh; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._runs = summaries()
        self.tab = int(bool(self._runs) and not self._on_tab(0))

    def tabs(self) -> Sequence[str]:
        return [f"{name} ({len(self._on_tab(tab))})" for tab, name in enumerate(_TABS)]

    def items(self) -> Sequence[Item]:
        delete = clickable(Content.styled("delete", "underline $muted"), "delete")
        return [
            Item(run, printable(run.name), joined((run.date.split(" ")[0], delete)), _one_line(run))
            for run in self._on_tab(self.tab)
        ]

    def describe(self) -> Content:
        run: Summary | None = self.picked
        if run is None:
            return muted(_EMPTY[self.tab])
        title = joined((Content.styled(printable(run.name), "bold $gold"), muted(run.date)), "  ")
        if run.problem:
            return paragraphs(title, problem_text(run.problem))
        return _page(title, run.view) if run.view else title

    def trail(self) -> Sequence[Waypoint]:
        view: VoyageView | None = self.picked and self.picked.view
        return view.record.trail if view else ()

    def bar(self) -> Sequence[tuple[str, str]]:
        verb = "look back" if self.tab else "continue"
        if self.picked and _has_backup(self.picked):
            verb = "restore"
        return [("choose", verb), ("delete", "delete"), *super().bar()]

    def allows(self, action: str) -> bool:
        return action not in ("choose", "delete") or self.picked is not None

    def paint(self, size: Size, look: Look) -> Canvas:
        view: VoyageView | None = self.picked and self.picked.view
        if view is None:
            return Scene(size, look, _OPEN_WATER, NIGHT, self.HEADING).canvas
        sky = {Status.SAILING: DUSK, Status.WON: DAWN, Status.SUNK: GALE}[view.status]
        scene = Scene(size, look, sea_of(view), sky, view.seed)
        if view.port or view.status is Status.WON:
            scene.harbour()
        (scene.wreck if view.status is Status.SUNK else scene.ship)(0.26, ship_likeness(view))
        return scene.canvas

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        if self.is_active:
            self.game.go(routes.SavedRun(message.value.name))

    def action_delete(self) -> None:
        run: Summary = self.picked
        over = run.view is not None and (run.view.is_won or run.view.status is Status.SUNK)
        loss = "Its pearls and its page in the logbook stay." if over else "It earns no pearls."
        question = paragraphs(
            joined((Content.styled(printable(run.name), "bold"), _one_line(run)), "\n"),
            f"The save and its backup are deleted for good. {loss}",
            deletion_warning(run.name),
        )

        def answered(sure: bool | None) -> None:
            if sure:
                attempt(self.app, partial(delete_run, run.name), lambda _: self._forget(run))

        self.app.push_screen(Confirm("Delete this run?", question, "Delete", "Keep"), answered)

    def _forget(self, run: Summary) -> None:
        self._runs.remove(run)
        self.show_list()

    def _on_tab(self, tab: int) -> list[Summary]:
        return [run for run in self._runs if (run.status in (Status.WON, Status.SUNK)) == tab]


def _has_backup(run: Summary) -> bool:
    return isinstance(run.problem, Damaged) and run.problem.has_backup


def _one_line(run: Summary) -> Content:
    view = run.view
    if view is None:
        why = "From a newer version" if isinstance(run.problem, TooNew) else "Unreadable"
        return Content.styled("Damaged, but it has a backup" if _has_backup(run) else why, "$bad")
    hull = f"hull {view.hull}/{max_hull(view)}"
    state = {
        Status.SAILING: Content(hull),
        Status.WON: Content.styled("won", "$good") + f", {hull}",
        Status.SUNK: Content.styled("sunk", "$bad"),
    }[view.status]
    if view.mode.open_sea and view.status is not Status.WON:
        state = Content.styled("won", "$good") + ", then " + state
    return joined((view.content.name_of("ships", view.ship), sea_name(view), state), " ∙ ")


def _mode_names(view: VoyageView) -> Iterator[str]:
    content, mode = view.content, view.mode
    if mode.challenge:
        yield f"Challenge: {content.name_of('challenges', mode.challenge)}"
    if mode.short or mode.practice:
        yield "Short voyage" if mode.short else "Practice"
    yield from (content.name_of("assists", assist) for assist in mode.assists)


def _page(title: Content, view: VoyageView) -> Content:
    content = view.content
    hull = Content.styled(f"{view.hull}/{max_hull(view)} hull", "bold $good" if view.hull else "")
    gear = [Gear(rack, name) for rack in ("relics", "tools") for name in view.held(rack)]
    terms = (
        f"{content.name_of('ships', view.ship)}, rank {view.rank}",
        ", ".join(_mode_names(view)),
        joined((hull, coins(view.coins), muted(counted(view.actions, "move(s)"))), "  "),
        score_line("Score", view.record.score) if view.record.score else "",
        muted(f"Seed {printable(view.seed)}"),
        muted(mods_line(view.mods)),
    )
    return paragraphs(
        joined((title, sentence(whereabouts(view))), "\n"),
        joined(terms, "\n"),
        joined((held_label(view, item) for item in gear), ", "),
    )
