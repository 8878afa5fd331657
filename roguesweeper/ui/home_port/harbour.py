"""The harbour, where pearls buy ships and add relics to the pool."""

from collections.abc import Sequence
from functools import partial

from textual.content import Content
from textual.geometry import Size

from roguesweeper.campaign.items import Item as Gear
from roguesweeper.campaign.profile import Profile, Shelf, deed_for, price
from roguesweeper.campaign.turn_events import Source
from roguesweeper.engine.english import counted, sentence
from roguesweeper.engine.figures import in_full
from roguesweeper.packs.models.content import Content as Packs
from roguesweeper.storage.loaded import load_content
from roguesweeper.storage.profiles import load_profile, update_profile
from roguesweeper.ui import cards
from roguesweeper.ui.home_port.list_screen import ListScreen, grouped_by_tag
from roguesweeper.ui.kit.dialogs import Confirm
from roguesweeper.ui.kit.file_errors import attempt
from roguesweeper.ui.look.canvas import Canvas
from roguesweeper.ui.look.themes import Look
from roguesweeper.ui.pictures.likeness import Likeness
from roguesweeper.ui.pictures.scenes import DUSK, NIGHT, Scene
from roguesweeper.ui.run.results import ship_best
from roguesweeper.ui.widgets.menu import Item, Menu
from roguesweeper.ui.widgets.typeset import flavour, joined, muted, paragraphs, pips

_SHELVES: tuple[Shelf | None, ...] = ("ships", "relics", None)
"""What each tab sells. The last shows the ranks, which are won and not bought."""
_BAR = 5
_GAINS = {
    "ships": "She can then be chosen for any new voyage.",
    "relics": "It will then turn up in the ports and chests of new voyages.",
}


def pearls(amount: int) -> Content:
    return Content.styled(f"● {counted(amount, 'pearl(s)')}", "bold $primary")


class HarbourScreen(ListScreen):
    HEADING = "The harbour"
    HELP = (
        "Every voyage, won or sunk, earns pearls. Here they buy ships, and add relics to those "
        "that a voyage can turn up: more ways to play, not more power. A deed opens most of "
        "them for nothing, and the bar shows how near it is. Ranks are not for sale; "
        "each win opens the next. {left} and {right} change the tab, and {top} and {bottom} jump "
        "from group to group."
    )

    def __init__(self, content: Packs, profile: Profile) -> None:
        super().__init__()
        self._content, self._profile = content, profile

    def tabs(self) -> Sequence[str]:
        top = self._content.top_rank
        ranks = f"Ranks {min(self._profile.rank, top) + 1}/{top + 1}"
        return [self._tab_name(shelf) if shelf else ranks for shelf in _SHELVES]

    def corner(self) -> Content:
        return pearls(self._profile.pearls)

    def items(self) -> Sequence[Item]:
        if shelf := _SHELVES[self.tab]:
            items = [self._ware(shelf, entry) for entry in self._stock(shelf)]
            return grouped_by_tag(self._content, items, partial(Source, shelf))
        return [self._rank(level) for level in range(self._content.top_rank + 1)]

    def describe(self) -> Content:
        shelf, picked = _SHELVES[self.tab], self.picked
        if picked is None:
            return muted("Every relic is in the pool from the start.")
        if shelf is None:
            return self._rank_card(picked)
        terms = self._terms(shelf, picked)
        if shelf == "relics":
            return cards.ware_card(self._content, Gear(shelf, picked), terms)
        # A ship's card is long, and its terms must not fall off the page.
        heading, *rest = cards.ship_card(self._content, picked).split("\n\n")
        return paragraphs(heading, terms, *rest)

    def bar(self) -> Sequence[tuple[str, str]]:
        return [("choose", "buy"), *super().bar()]

    def allows(self, action: str) -> bool:
        return action != "choose" or self._on_sale() is not None

    def paint(self, size: Size, look: Look) -> Canvas:
        content, at_ship = self._content, _SHELVES[self.tab] == "ships" and self.picked
        ship = Likeness.of(content, content.ships[self.picked if at_ship else content.voyage.ship])
        # Rows of text are thin lines, which show only against the night.
        is_text = bool(at_ship and ship.art and not ship.pixels)
        sea = content.seas[content.voyage.seas[0]]
        scene = Scene(size, look, sea, NIGHT if is_text else DUSK, self.HEADING)
        scene.harbour()
        if is_text:
            scene.show(ship, 0.26)
        else:
            scene.ship(0.26, ship)
        return scene.canvas

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        shelf, entry = self._on_sale(), message.value
        if shelf is None or not self.is_active:
            return
        asked, purse = price(self._content, shelf, entry), self._profile.pearls
        if asked > purse:
            self.notify(f"You need {asked - purse} more. Every voyage earns pearls.")
            return
        question = f"It costs {asked} of your {counted(purse, 'pearl(s)')}. {_GAINS[shelf]}"
        heading = f"Buy the {self._content.name_of(shelf, entry)}?"
        answered = partial(self._buy, shelf, entry)
        self.app.push_screen(Confirm(heading, question, "Buy", "Not now"), answered)

    def _buy(self, shelf: Shelf, entry: str, sure: bool | None) -> None:
        def bought(profile: Profile) -> None:
            self._profile = profile
            self.show_list()

        if sure:
            buy = partial(update_profile, lambda now: now.buying(self._content, shelf, entry))
            attempt(self.app, buy, bought)

    def _on_sale(self) -> Shelf | None:
        """The shelf of what is picked, if that can be bought."""
        shelf, picked = _SHELVES[self.tab], self.picked
        is_locked = shelf and picked and not self._has(shelf, picked)
        return shelf if shelf and is_locked and price(self._content, shelf, picked) else None

    def _has(self, shelf: Shelf, entry: str) -> bool:
        return self._profile.has(self._content, shelf, entry)

    def _stock(self, shelf: Shelf) -> list[str]:
        """Every ship, and the relics that have a price or a deed; the cheapest first."""
        asked = partial(price, self._content, shelf)
        at_first = Profile().locked(self._content, shelf)
        return sorted(self._content.ships if shelf == "ships" else at_first, key=asked)

    def _tab_name(self, shelf: Shelf) -> str:
        stock = self._stock(shelf)
        return f"{shelf.title()} {sum(self._has(shelf, entry) for entry in stock)}/{len(stock)}"

    def _ware(self, shelf: Shelf, entry: str) -> Item:
        content, asked = self._content, price(self._content, shelf, entry)
        label = Content(content.name_of(shelf, entry))
        if shelf == "relics":
            label = cards.ware_label(content, Gear(shelf, entry))
        if self._has(shelf, entry):
            return Item(entry, label, Content.styled("✓ yours", "$good"))
        tone = "bold $primary" if asked <= self._profile.pearls else "$muted"
        cost = Content.styled(f"● {asked:>2}" if asked else "deed", tone)
        return Item(entry, label, joined((self._nearness(shelf, entry), cost)))

    def _nearness(self, shelf: Shelf, entry: str) -> Content:
        if (deed := deed_for(self._content, shelf, entry)) is None:
            return Content()
        return pips(_BAR * self._profile.progress(deed) // deed.at_least, _BAR, "$good", "■□")

    def _terms(self, shelf: Shelf, entry: str) -> Content:
        content, profile = self._content, self._profile
        if self._has(shelf, entry):
            best = ship_best(profile.best_with(entry)) if shelf == "ships" else ""
            return joined(
                (Content.styled("Yours." if shelf == "ships" else "In the pool.", "$good"), best)
            )
        ways: list[Content] = []
        if asked := price(content, shelf, entry):
            short = asked - profile.pearls
            ways.append(
                joined((pearls(asked), muted(f"You need {short} more.") if short > 0 else ""), "  ")
            )
        if deed := deed_for(content, shelf, entry):
            task = sentence(f"or {deed.describe()}" if asked else deed.describe())
            so_far = muted(f"{in_full(profile.progress(deed))} of {in_full(deed.at_least)}")
            ways += [Content.styled(task, "bold"), joined((self._nearness(shelf, entry), so_far))]
        return joined(ways, "\n")

    def _rank(self, level: int) -> Item:
        is_open = level <= self._profile.rank
        note = Content.styled("✓ open", "$good") if is_open else "locked"
        return Item(level, cards.rank_name(self._content, level), note)

    def _rank_card(self, level: int) -> Content:
        content = self._content
        name = Content.styled(cards.rank_name(content, level), "bold $gold")
        title = joined((name, muted(cards.quota_growth(content, level))), "\n")
        said = (flavour(rank.flavour) for rank in content.ranks.values() if rank.level == level)
        locked = Content.styled(f"Win a full voyage at rank {level - 1} to open it.", "$bad")
        return paragraphs(
            joined((title, *said), "\n"),
            cards.handicaps(content, level),
            locked if level > self._profile.rank else "",
        )


def open_harbour() -> HarbourScreen:
    return HarbourScreen(load_content().content, load_profile())
