"""Setting up a new voyage: the ship, the rank and the seed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.geometry import Size
from textual.widgets import Input

from roguesweeper.campaign.profile import Profile
from roguesweeper.engine.english import counted
from roguesweeper.packs.problems import printable
from roguesweeper.session import Session
from roguesweeper.storage.mods import player_packs
from roguesweeper.storage.profiles import load_profile
from roguesweeper.ui import cards, routes
from roguesweeper.ui.kit.dialogs import Dialog
from roguesweeper.ui.kit.file_errors import attempt
from roguesweeper.ui.kit.screen import GameScreen
from roguesweeper.ui.look.canvas import Canvas
from roguesweeper.ui.look.themes import Look
from roguesweeper.ui.pictures.scenes import NIGHT, Scene
from roguesweeper.ui.widgets.drawn import Lines, Painting
from roguesweeper.ui.widgets.menu import Item, Menu
from roguesweeper.ui.widgets.text import Text, clickable
from roguesweeper.ui.widgets.typeset import joined, muted, paragraphs, squeezed, wrapped

_SEEDS = "The same seed, ship and rank give the same chart and islands. Any text will do."


class Row(NamedTuple):
    what: str
    ship: str = ""
    rank: int = 0


_SAIL, _SEED = Row("sail"), Row("seed")


class SeedDialog(Dialog[str | None]):
    HEADING = "A seed"
    HELP = "Type a seed and press enter. Leave it empty for a random one."
    DEFAULT_CSS = "SeedDialog Input { margin: 1 0; }"

    def __init__(self, seed: str) -> None:
        super().__init__()
        self._seed = seed

    def contents(self) -> ComposeResult:
        yield Text(_SEEDS)
        yield Input(printable(self._seed), placeholder="random")
        keep = Content.assemble(("enter", "bold $gold"), " keeps it")
        yield Text(clickable(keep, "choose"))

    def bar(self) -> Sequence[tuple[str, str]]:
        """The field takes space as typing."""
        return []

    def action_choose(self) -> None:
        typed = self.query_one(Input).value
        self.dismiss(self._seed if typed == printable(self._seed) else typed)


class NewVoyageScreen(GameScreen[None]):
    HEADING = "A new voyage"
    HELP = (
        "Pick a ship and a rank, or just set sail. The harbour trades pearls for more ships, and "
        "each win opens the next rank. A rank keeps the handicaps of all below it."
    )
    DEFAULT_CSS = """
    NewVoyageScreen > Horizontal { height: 16; }
    NewVoyageScreen #choices { width: 34; }
    NewVoyageScreen #detail { width: 1fr; height: 100%; }
    NewVoyageScreen.-roomy > Horizontal { height: 20; }
    NewVoyageScreen.-roomy #choices { width: 42; }
    """

    def __init__(self, seed: str = "", ship: str | None = None, rank: int = 0) -> None:
        super().__init__()
        self._content = player_packs().content
        self._profile = Profile()
        self._seed, self._rank = seed, rank
        self._ship = ship if ship and ship in self._content.ships else self._content.voyage.ship
        self._menu = Menu()
        self._scene = Painting(self._paint)
        self._detail = Lines(self._detail_lines, id="detail", classes="panel")

    def body(self) -> ComposeResult:
        choices = Vertical(self._menu, id="choices", classes="panel")
        choices.border_title = "A new voyage"
        yield self._scene
        yield Horizontal(choices, self._detail)

    def on_mount(self) -> None:
        self._menu.show(self._items())
        attempt(self.app, load_profile, self._know)

    def on_menu_highlighted(self) -> None:
        self._scene.redraw()
        self._detail.redraw()

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        row: Row = message.value
        if not self.is_active:
            return
        if row == _SAIL:
            begin = partial(Session.begin, self._seed or None, self._ship, self._rank)
            attempt(self.app, begin, lambda session: self.game.go(routes.OpenRun(session)))
        elif row == _SEED:
            self.app.push_screen(SeedDialog(self._seed), self._take_seed)
        else:
            self._ship, self._rank = row.ship or self._ship, self._rank if row.ship else row.rank
            self._ready()

    def _know(self, profile: Profile) -> None:
        self._profile = profile
        self._rank = min(self._rank, profile.rank, self._content.top_rank)
        if not self._has(self._ship):
            self._ship = self._content.voyage.ship
        self._ready()

    def _take_seed(self, seed: str | None) -> None:
        if seed is not None:
            self._seed = seed
            self._ready()

    def _ready(self) -> None:
        self._menu.show(self._items())
        self._menu.select(_SAIL)
        self.on_menu_highlighted()

    def _has(self, ship: str) -> bool:
        return self._profile.has(self._content, "ships", ship)

    def _items(self) -> list[Item]:
        content = self._content
        ships = [
            _option(Row("ship", ship=name), ship.name, name == self._ship, self._has(name))
            for name, ship in content.ships.items()
        ]
        ranks = [
            _option(
                Row("rank", rank=level),
                cards.rank_name(content, level).removeprefix("Rank "),
                level == self._rank,
                level <= self._profile.rank,
            )
            for level in range(min(self._profile.rank + 1, content.top_rank) + 1)
        ]
        return [
            Item(_SAIL, Content.styled("Set sail", "bold $gold")),
            *_headed("Ship", ships),
            *_headed("Rank", ranks),
            *_headed("Seed", [Item(_SEED, printable(self._seed) or "random")]),
        ]

    def _row(self) -> Row:
        return self._menu.current.value if self._menu.current else _SAIL

    def _detail_lines(self, size: Size) -> list[Content]:
        content, row = self._content, self._row()
        if row == _SEED:
            text = paragraphs(Content.styled("Seed", "bold $gold"), _SEEDS, printable(self._seed))
        elif row.what == "rank":
            locked = f"Locked. Win at rank {row.rank - 1} to open it."
            text = paragraphs(
                Content.styled(cards.rank_name(content, row.rank), "bold $gold"),
                Content.styled(locked, "$bad") if row.rank > self._profile.rank else "",
                cards.handicaps(content, row.rank),
            )
        else:
            ship = row.ship or self._ship
            text = self._ship_text(ship, summary=row == _SAIL)
            drawn = paragraphs(text, cards.art(content.ships[ship], "$primary"))
            if sum(map(bool, wrapped(drawn, size.width))) <= size.height:
                text = drawn
        return squeezed(text, size)

    def _ship_text(self, ship: str, summary: bool) -> Content:
        price, purse = self._content.ships[ship].pearls, self._profile.pearls
        locked = f"Locked. The harbour asks {counted(price, 'pearl(s)')}; you have {purse}."
        seed = f"seed {printable(self._seed)}" if self._seed else "a random seed"
        terms = muted(f"{cards.rank_name(self._content, self._rank)}, with {seed}.")
        note = Content() if self._has(ship) else Content.styled(locked, "$bad")
        return cards.ship_card(self._content, ship, note, terms if summary else "")

    def _paint(self, size: Size, look: Look) -> Canvas:
        content = self._content
        scene = Scene(size, look, content.seas[content.voyage.seas[0]], NIGHT, self.HEADING)
        scene.harbour()
        scene.ship(0.24)
        return scene.canvas


def _option(row: Row, name: str, picked: bool, owned: bool) -> Item:
    mark = Content.styled("●", "$gold") if picked else muted("○")
    return Item(row, joined((mark, name)), "" if owned else "locked", enabled=owned)


def _headed(heading: str, items: Sequence[Item]) -> Iterator[Item]:
    for number, item in enumerate(items):
        margin = Content.styled(" " * len(heading) if number else heading, "$primary")
        yield replace(item, label=joined((margin, item.label)))
