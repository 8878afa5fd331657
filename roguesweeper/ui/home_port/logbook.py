"""The logbook: past voyages, statistics, and the mines, foes, rules and gear that were met."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Size

from roguesweeper.campaign.items import Item as Gear
from roguesweeper.campaign.past_voyage import PastVoyage
from roguesweeper.campaign.profile import Profile
from roguesweeper.campaign.record import Waypoint
from roguesweeper.campaign.result_text import MARKS, share_text
from roguesweeper.campaign.turn_events import Source
from roguesweeper.engine.figures import in_short
from roguesweeper.packs.models.content import Content as Packs
from roguesweeper.solver.grading.grades import InsightPattern
from roguesweeper.storage.loaded import load_content
from roguesweeper.storage.profiles import load_profile
from roguesweeper.storage.reviews import has_log
from roguesweeper.storage.saves import local_datetime
from roguesweeper.ui import cards, routes
from roguesweeper.ui.home_port import logbook_pages, pattern_pages
from roguesweeper.ui.home_port.list_screen import ListScreen, grouped_by_tag
from roguesweeper.ui.kit.clipboard import COPY_HELP, copy
from roguesweeper.ui.kit.dialogs import Dialog
from roguesweeper.ui.look.canvas import Canvas
from roguesweeper.ui.look.themes import Look
from roguesweeper.ui.pictures.scenes import NIGHT, Scene
from roguesweeper.ui.widgets.menu import Item, Menu
from roguesweeper.ui.widgets.text import Text
from roguesweeper.ui.widgets.typeset import joined, muted

_VOYAGES, _STATISTICS = 0, 1
_CATALOGUES = {"Mines": ("mines", "rules"), "Foes": ("foes",), "Relics": ("relics", "tools")}
"""The tabs after those two, and the tables that each lists. One with no entries is left out."""
_BESTS = "bests"
_BLANK = (
    "The pages are still blank. Each voyage is entered here when it ends, won or sunk, with its "
    "seed and a chart of its hull and coins."
)


class ShareDialog(Dialog[bool]):
    """Its result is whether to sail that seed again."""

    HEADING = "A past voyage"
    HELP = COPY_HELP
    DEFAULT_CSS = "ShareDialog Menu { margin-top: 1; }"

    def __init__(self, past: PastVoyage) -> None:
        super().__init__()
        self._text, self._run = share_text(past), past.run
        self._again = "To the challenges" if past.challenge else "Sail this seed again"

    def contents(self) -> ComposeResult:
        yield Text(self._text)
        review = [Item("review", "Review the digs")] if has_log(self._run) else []
        yield Menu([Item("copy", "Copy the result"), Item("again", self._again), *review])

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        if not self.is_active:
            return
        if message.value == "copy":
            copy(self, self._text)
        elif message.value == "review" and self._run:
            self.game.go(routes.Review(self._run))
        else:
            self.dismiss(True)


class LogbookScreen(ListScreen):
    HEADING = "The logbook"
    HELP = (
        "Choose a past voyage to copy its result or to sail its seed again, and {review} goes "
        "through the digs of any of the last 20. Its chart has a bar "
        "for the hull and one for the coins on leaving each stop. Mines, foes, rules and gear "
        "are entered as you meet them. Choose a pattern to see it drawn, and to drill it. "
        "{left} and {right} change the tab, and the tab key moves to "
        f"a long page to scroll it. {{top}} and {{bottom}} jump from group to group. In a shared "
        f"result each island is a mark: {MARKS}."
    )
    DEFAULT_CSS = """
    LogbookScreen.-snug > Painting { display: none; }
    LogbookScreen.-snug #list { width: 30; }
    LogbookScreen.-snug > Horizontal { height: 1fr; }
    LogbookScreen.-roomy > Horizontal { height: 75vh; }
    """

    def __init__(self, content: Packs, profile: Profile) -> None:
        super().__init__()
        self._content, self._profile = content, profile
        catalogues = ((name, self._entries(tables)) for name, tables in _CATALOGUES.items())
        self._catalogues = {name: entries for name, entries in catalogues if entries}
        self._patterns_tab = _STATISTICS + len(self._catalogues) + 1

    def tabs(self) -> Sequence[str]:
        catalogues = self._catalogues
        names = ["Voyages", "Statistics", *catalogues, "Patterns"]
        met = (f" {sum(map(self._met, it))}/{len(it)}" for it in catalogues.values())
        counts = [f" ({len(self._profile.history)})", "", *met, ""]
        # All the counts would crowd the heading out of a narrow window.
        is_roomy = self.has_class("-roomy")
        return [
            name + (count if is_roomy or tab == self.tab else "")
            for tab, (name, count) in enumerate(zip(names, counts, strict=True))
        ]

    def items(self) -> Sequence[Item]:
        if self.tab == _VOYAGES:
            return [_voyage_item(past) for past in reversed(self._profile.history)]
        if self.tab == self._patterns_tab:
            return pattern_pages.items(self._profile.sightings)
        if self.tab == _STATISTICS:
            samples = logbook_pages.samples(self._profile)
            first, *rest = (Item(it, it.title, f"{it.wins}/{it.voyages} won") for it in samples)
            return [first, Item(_BESTS, "Each ship's best"), *rest]
        entries = list(self._catalogues.values())[self.tab - _STATISTICS - 1]
        items = [self._entry_item(entry) for entry in sorted(entries, key=self._met, reverse=True)]
        return grouped_by_tag(self._content, items, lambda entry: entry)

    def describe(self) -> Content:
        match self.picked:
            case PastVoyage() as past:
                return logbook_pages.voyage_page(past)
            case InsightPattern() as pattern:
                return pattern_pages.page(self._profile.sightings, pattern)
            case logbook_pages.Sample() as sample:
                return logbook_pages.sample_page(sample)
            case str():
                return logbook_pages.bests_page(self._content, self._profile)
            case Source() as entry:
                return self._card(entry)
            case _:
                return muted(_BLANK)

    def trail(self) -> Sequence[Waypoint]:
        return self.picked.trail if isinstance(self.picked, PastVoyage) else ()

    def bar(self) -> Sequence[tuple[str, str]]:
        choose = (
            "see it drawn, and drill it"
            if self.tab == self._patterns_tab
            else "share or sail again"
        )
        return [("choose", choose), ("review", "review"), *super().bar()]

    def allows(self, action: str) -> bool:
        if action == "review":
            return isinstance(self.picked, PastVoyage) and has_log(self.picked.run)
        return action != "choose" or isinstance(self.picked, PastVoyage | InsightPattern)

    def action_review(self) -> None:
        self.game.go(routes.Review(self.picked.run))

    def paint(self, size: Size, look: Look) -> Canvas:
        content = self._content
        scene = Scene(size, look, content.seas[content.voyage.seas[0]], NIGHT, self.HEADING)
        scene.ship(0.7)
        return scene.canvas

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        past = message.value

        def answered(again: bool | None) -> None:
            if again and past.challenge:
                self.game.go(routes.Challenges())
            elif again:
                ships = (name for name, it in self._content.ships.items() if it.name == past.ship)
                self.game.go(routes.NewVoyage(past.seed, next(ships, None), past.rank, past.short))

        if self.is_active and isinstance(past, PastVoyage):
            self.app.push_screen(ShareDialog(past), answered)
        elif self.is_active and isinstance(message.value, InsightPattern):
            self.game.go(routes.PatternBook(f"patterns.{message.value}"))

    def _entries(self, tables: Sequence[str]) -> list[Source]:
        return [Source(table, name) for table in tables for name in getattr(self._content, table)]

    def _met(self, entry: Source) -> bool:
        return ".".join(entry) in self._profile.met

    def _entry_item(self, entry: Source) -> Item:
        content, kind = self._content, {"rules": "rule", "tools": "tool"}.get(entry.table, "")
        if not self._met(entry):
            return Item(entry, "? not yet met", kind, enabled=False)
        match entry.table:
            case "relics" | "tools" as rack:
                return Item(entry, cards.ware_label(content, Gear(rack, entry.id)), kind)
            case "mines":
                sign = cards.mine_sign(content, entry.id, self.game.look)
            case "foes":
                sign = cards.foe_sign(content, entry.id, self.game.look)
            case _:
                sign = Content.styled("≈", "$tide")
        return Item(entry, joined((sign, content.name_of(*entry))), kind)

    def _card(self, entry: Source) -> Content:
        content = self._content
        if not self._met(entry):
            locked = entry.table == "relics" and not self._profile.has(content, "relics", entry.id)
            where = "The harbour can add it to the pool." if locked else "It is out there."
            return muted(f"You have not met this {entry.table.removesuffix('s')} yet. {where}")
        match entry.table:
            case "relics" | "tools" as rack:
                return cards.ware_card(content, Gear(rack, entry.id))
            case "mines":
                return cards.mine_card(content, entry.id, self.game.look)
            case "foes":
                return cards.foe_card(content, entry.id, self.game.look)
            case _:
                return cards.rule_card(content, entry.id, self.game.look)


def _voyage_item(past: PastVoyage) -> Item:
    sign = Content.styled("★", "$good") if past.won else Content.styled("✗", "$bad")
    name = "Practice" if past.practice else "Daily" if past.daily else past.challenge or past.ship
    day = local_datetime(past.ended.timestamp())
    note = in_short(past.score) if past.score else f"{day:%d %b}"
    return Item(past, joined((sign, name, muted("short" if past.short else f"r{past.rank}"))), note)


def open_logbook() -> LogbookScreen:
    return LogbookScreen(load_content().content, load_profile())
