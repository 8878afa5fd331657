"""The Mods screen: every pack, whether it is on, and what is wrong with it."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import count

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content

from roguesweeper import background
from roguesweeper.campaign.trial import TRIABLE
from roguesweeper.engine.errors import BadInput
from roguesweeper.mod_checks import dealt_changes, unfair
from roguesweeper.packs.library import Report
from roguesweeper.packs.problems import Problem, printable
from roguesweeper.packs.reading.changes import Key, Verb
from roguesweeper.packs.shapes import singular
from roguesweeper.storage.home import mods_folder
from roguesweeper.storage.mods import create_mod, player_packs, set_enabled
from roguesweeper.ui.kit.dialogs import Dialog, Notice
from roguesweeper.ui.kit.screen import GameScreen, layout_size
from roguesweeper.ui.kit.workers import start_task
from roguesweeper.ui.mods.pages import (
    NOTICE_WIDTH,
    install_page,
    new_mod_page,
    pack_page,
    refusal_page,
)
from roguesweeper.ui.mods.sharing import ModDialogs
from roguesweeper.ui.mods.trial_setup import route_to_try
from roguesweeper.ui.widgets.menu import Item, Menu
from roguesweeper.ui.widgets.seascape import Seascape
from roguesweeper.ui.widgets.text import Page, Text, clickable
from roguesweeper.ui.widgets.typeset import joined, muted

_LINES_FOR_A_PICTURE = 17
_NEW, _INSTALL = "create", "install"
_BUTTONS = ("choose", "try", "pack", "delete")
_SIGNS = {"enabled": ("✓", "$good"), "disabled": ("◦", "$muted"), "left out": ("✗", "$bad")}


class ModsScreen(GameScreen[None]):
    HEADING = "Mods"
    HELP = (
        "Packs load from the top of the list down, and where two set one field, the later wins. "
        "{choose} switches a mod on or off for new voyages; a run in progress keeps its content. "
        "A mod with a problem is left out whole: fix its files, then press {reload}. {try} plays "
        "one island with one of its entries, {pack} packs it as one file to share, and {delete} "
        "removes it. {top} and {bottom} scroll the page."
    )
    DEFAULT_CSS = """
    ModsScreen > Horizontal { height: 1fr; }
    ModsScreen #shelf { width: 30; }
    ModsScreen #shelf Seascape { height: 1fr; }
    ModsScreen Page { width: 1fr; height: 100%; }
    ModsScreen Page > Text { padding-right: 1; }
    ModsScreen.-roomy #shelf { width: 42; }
    """

    def __init__(self, first: str | None = None) -> None:
        """`first` is the id of the pack to start on."""
        super().__init__()
        self._first = first
        self._reports: Sequence[Report] = ()
        self._unfair: dict[str, list[Problem]] = {}
        self._tally, self._picture = Text(classes="topbar"), Seascape()
        self._menu, self._page = Menu(classes="panel"), Page(classes="panel")

    def body(self) -> ComposeResult:
        self._menu.border_title = Content("Load order")
        yield self._tally
        yield Horizontal(Vertical(self._menu, self._picture, id="shelf"), self._page)

    def bar(self) -> Sequence[tuple[str, str]]:
        report = self._current()
        switch = self._command() if report is None else "disable" if report.enabled else "enable"
        own = [("choose", switch), ("try", "try"), ("pack", "pack"), ("delete", "remove")]
        return [*own, ("reload", "reload"), ("bottom", "scroll")]

    def allows(self, action: str) -> bool:
        report = self._current()
        if action == "choose":
            return not (report and report.is_base)
        if action in ("pack", "delete"):
            return bool(
                report and not report.is_base and (action == "delete" or report.pack.manifest)
            )
        return action != "try" or bool(report and _triable(report))

    def on_mount(self) -> None:
        self.app.clear_notifications()
        self._load(self._first)

    def on_resize(self) -> None:
        self._list()

    def on_menu_highlighted(self) -> None:
        self._describe()

    def on_menu_chosen(self) -> None:
        self.action_choose()

    def action_choose(self) -> None:
        report = self._current()
        try:
            if self._command() == _INSTALL:
                ModDialogs(self.app, self._load).install()
            elif report is None:
                self._create()
            elif not report.is_base:
                set_enabled(report.pack.id, enabled=not report.enabled)
                self._load()
        except (OSError, BadInput) as error:
            self.notify(printable(f"That could not be saved: {error}"), severity="error")

    def action_reload(self) -> None:
        self._load()

    def action_try(self) -> None:
        if report := self._current():
            self.app.push_screen(_Picker(report), partial(self._try, report.pack.id))

    def action_pack(self) -> None:
        if report := self._current():
            ModDialogs(self.app, self._load).pack(report.pack)

    def action_delete(self) -> None:
        if report := self._current():
            ModDialogs(self.app, self._load).remove(report.pack)

    def action_left(self) -> None:
        self._menu.focus()

    def action_right(self) -> None:
        self._page.focus()

    def action_top(self) -> None:
        self._page.scroll_page_up(animate=False)

    def action_bottom(self) -> None:
        self._page.scroll_page_down(animate=False)

    def _current(self) -> Report | None:
        current = self._menu.current
        return self._reports[current.value] if current and not self._command() else None

    def _command(self) -> str:
        """`_NEW` or `_INSTALL` if that line is highlighted, and "" on a pack's line."""
        current = self._menu.current
        return current.value if current and isinstance(current.value, str) else ""

    def _load(self, wanted: str | None = None) -> None:
        """The highlight stays on its pack, or moves to the `wanted` one."""
        before = self._current()
        try:
            self._reports = player_packs().reports
        except BadInput as refusal:
            self.app.push_screen(Notice("Not loaded", refusal_page(refusal), NOTICE_WIDTH))
        self._unfair = {}
        self._list()
        folder = before.pack.folder if before and not wanted else None
        places = (
            number
            for number, report in enumerate(self._reports)
            if report.pack.id == wanted or report.pack.folder == folder
        )
        self._menu.select(next(places, 1 if len(self._reports) > 1 else _NEW))
        self._describe()
        start_task(self, partial(self._deal, self._reports), exclusive=True)

    def _list(self) -> None:
        items = [self._item(number, report) for number, report in enumerate(self._reports)]
        for command, words in ((_INSTALL, " Install a mod"), (_NEW, " New mod")):
            items.append(Item(command, Content.assemble(("+", "$primary"), words)))
        self._menu.show(items)
        self._picture.display = layout_size(self).height - len(items) >= _LINES_FOR_A_PICTURE
        states = Counter(report.state for report in self._reports if not report.is_base)
        tally = [f"{states[state]} {state}" for state in _SIGNS if states[state]]
        summary = muted(", ".join(tally) or "none installed")
        self._tally.show(joined((Content.styled("Mods", "bold $gold"), summary), "  "))

    def _item(self, number: int, report: Report) -> Item:
        sign, note = _SIGNS[report.state], "" if report.loaded else report.state
        if report.cancelled:
            sign, note = ("!", "bold $gold"), "overruled"
        if report.pack.id in self._unfair and report.loaded:
            sign, note = ("!", "bold $gold"), "eased"
        label = Content.assemble(sign, " ", report.pack.name)
        return Item(number, label, "base" if report.is_base else note)

    def _describe(self) -> None:
        if report := self._current():
            eased = self._unfair.get(report.pack.id, ()) if report.loaded else ()
            self._page.show(pack_page(report, eased, self._buttons(), self.game.look))
        else:
            page = install_page if self._command() == _INSTALL else new_mod_page
            self._page.show(page(self._buttons()))
        self._page.border_title = Content(report.pack.id if report else "")
        self.refresh_keys()

    def _buttons(self) -> Content:
        """The mouse cannot reach the key bar without passing over other packs."""
        return joined(
            clickable(Content.styled(f" {word.title()} ", "bold reverse $primary"), action)
            for action, word in self.bar()
            if action in _BUTTONS and self.allows(action)
        )

    async def _deal(self, reports: Sequence[Report]) -> None:
        """Deal each mod's islands, to find those that have to be eased."""
        for report in reports:
            for change in dealt_changes(report) if report.loaded and not report.is_base else ():
                if problem := await background.run(unfair, report, change):
                    self._found_unfair(report, problem)

    def _found_unfair(self, report: Report, problem: Problem) -> None:
        if any(report is shown for shown in self._reports):
            self._unfair.setdefault(report.pack.id, []).append(problem)
            self._list()
            if report is self._current():
                self._describe()

    def _create(self) -> None:
        taken = {report.pack.id for report in self._reports}
        ids = ("my_mod" if number == 1 else f"my_mod_{number}" for number in count(1))
        mod_id = next(i for i in ids if i not in taken and not (mods_folder() / i).exists())
        self.notify(printable(f"Written to {create_mod(mod_id)}"))
        self._load(mod_id)

    def _try(self, mod_id: str, subject: Key | None) -> None:
        if subject is None:
            return
        app = self.app
        try:
            route = route_to_try(
                [":".join(subject)], leave=lambda: app.switch_screen(ModsScreen(mod_id))
            )
        except BadInput as refusal:
            app.push_screen(Notice("Not dealt", refusal_page(refusal), NOTICE_WIDTH))
        else:
            self.game.go(route)


class _Picker(Dialog[Key]):
    HEADING = "Try on an island"
    HELP = "Pick an entry, and play one island with it. Nothing is saved or earned."
    WIDTH = 48

    def __init__(self, report: Report) -> None:
        super().__init__()
        self._report = report

    def contents(self) -> ComposeResult:
        content, keys = self._report.content, _triable(self._report)
        assert content
        yield Menu([Item(key, content.name_of(*key), singular(key.type)) for key in keys])

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        if self.is_active:
            self.dismiss(message.value)


def _triable(report: Report) -> list[Key]:
    changes = report.pack.body.changes if report.loaded else ()
    keys = {c.key: None for c in changes if c.key.type in TRIABLE and c.verb is not Verb.REMOVE}
    return sorted(keys, key=lambda key: TRIABLE.index(key.type))
