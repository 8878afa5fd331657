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

from roguesweeper.campaign import story
from roguesweeper.campaign.profile import Profile
from roguesweeper.campaign.result_text import assists_line
from roguesweeper.engine.english import sentence
from roguesweeper.packs.problems import printable
from roguesweeper.session import Session
from roguesweeper.storage.loaded import load_content
from roguesweeper.storage.profiles import load_profile, update_profile
from roguesweeper.ui import cards, routes
from roguesweeper.ui.kit.dialogs import Dialog
from roguesweeper.ui.kit.file_errors import attempt
from roguesweeper.ui.kit.screen import GameScreen
from roguesweeper.ui.look.canvas import Canvas
from roguesweeper.ui.look.themes import Look
from roguesweeper.ui.pictures.likeness import Likeness, portrait
from roguesweeper.ui.pictures.scenes import NIGHT, Scene
from roguesweeper.ui.run.newcomer import has_never_sailed
from roguesweeper.ui.run.results import ship_best
from roguesweeper.ui.voyage.ranks import RankDialog
from roguesweeper.ui.voyage.tale import TaleScreen
from roguesweeper.ui.widgets.drawn import Lines, Painting
from roguesweeper.ui.widgets.menu import Item, Menu
from roguesweeper.ui.widgets.text import Text, clickable
from roguesweeper.ui.widgets.typeset import joined, muted, paragraphs, squeezed, wrapped

_SEEDS = "With the same choices, the same seed gives the same islands. Any text will do."
_SHORT = "A short voyage is the first sea alone, about ten minutes."
_LENGTHS = (
    f"{_SHORT} It pays pearls for what it does, but opens no rank. After winning a full one you "
    "may sail on into the open sea."
)
_HULL = "Digging a mine costs hull. With none left the boat sinks, and the voyage is over."
_ASSISTS = (
    "An assist stays on for new voyages, dailies and challenges until you switch it off. It is "
    "named in the result, and locks nothing away."
)
_MARGIN = len("Assist")


class Row(NamedTuple):
    what: str
    entry: str = ""


_SAIL, _LENGTH, _RANK, _SEED = map(Row, ("sail", "length", "rank", "seed"))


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
        "Pick a length, a ship, a rank and any assists, or just set sail. Pearls and deeds open "
        "more ships, and each win opens the next rank. A rank keeps the handicaps of all below it."
    )
    DEFAULT_CSS = """
    NewVoyageScreen > Horizontal { height: 16; }
    NewVoyageScreen #choices { width: 37; }
    NewVoyageScreen #detail { width: 1fr; height: 100%; }
    NewVoyageScreen.-roomy > Horizontal { height: 20; }
    NewVoyageScreen.-roomy #choices { width: 42; }
    """

    def __init__(
        self, seed: str = "", ship: str | None = None, rank: int = 0, short: bool = False
    ) -> None:
        super().__init__()
        self._content = load_content().content
        self._profile = Profile()
        self._seed, self._rank, self._short = seed, rank, short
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
            terms = self._seed or None, self._ship, self._rank
            begin = partial(Session.begin, *terms, short=self._short)
            attempt(self.app, begin, self._set_sail)
        elif row == _SEED:
            self.app.push_screen(SeedDialog(self._seed), self._take_seed)
        elif row == _RANK:
            ranks = RankDialog(self._content, self._rank, self._profile.rank)
            self.app.push_screen(ranks, self._take_rank)
        elif row == _LENGTH:
            self._short = not self._short
            self._redraw()
        elif row.what == "assist":
            switch = partial(update_profile, lambda profile: profile.switching(row.entry))
            attempt(self.app, switch, self._switched)
        else:
            self._ship = row.entry
            self._ready()

    def _set_sail(self, session: Session) -> None:
        app, scene = self.app, story.opening(session.view)
        self.game.go(routes.OpenRun(session))
        if scene and not session.profile.voyages:
            app.push_screen(TaleScreen(session.view, "Setting out", scene))

    def _switched(self, profile: Profile) -> None:
        self._profile = profile
        self._redraw()

    def _take_rank(self, rank: int | None) -> None:
        if rank is not None:
            self._rank = rank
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
        self._menu.select(_SAIL)
        self._redraw()

    def _redraw(self) -> None:
        self._menu.show(self._items())
        self.on_menu_highlighted()

    @property
    def _is_new(self) -> bool:
        """Ranks and locked ships wait until a voyage has opened the way to them."""
        return has_never_sailed(self._profile)

    def _has(self, ship: str) -> bool:
        return self._profile.has(self._content, "ships", ship)

    def _items(self) -> list[Item]:
        content, helps = self._content, self._profile.assists
        ships = [
            Item(
                Row("ship", name),
                _marked(ship.name, name == self._ship),
                "" if self._has(name) else "locked",
                enabled=self._has(name),
            )
            for name, ship in content.ships.items()
            if self._has(name) or not self._is_new
        ]
        assists = [
            Item(
                Row("assist", name),
                it.name,
                Content.styled("on", "bold $good") if name in helps else "off",
            )
            for name, it in content.assists.items()
        ]
        length = joined((_marked("Full", not self._short), _marked("Short", self._short)), "  ")
        rank = cards.rank_name(content, self._rank).removeprefix("Rank ")
        return [
            Item(_SAIL, Content.styled("Set sail", "bold $gold")),
            *_headed("Length", [Item(_LENGTH, length)]),
            *_headed("Rank", [] if self._is_new else [Item(_RANK, rank)]),
            *_headed("Ship", ships),
            *_headed("Assist", assists),
            *_headed("Seed", [Item(_SEED, printable(self._seed) or "random")]),
        ]

    def _row(self) -> Row:
        return self._menu.current.value if self._menu.current else _SAIL

    def _detail_lines(self, size: Size) -> list[Content]:
        content, row = self._content, self._row()
        if row == _SEED:
            text = paragraphs(Content.styled("Seed", "bold $gold"), _SEEDS, printable(self._seed))
        elif row == _LENGTH:
            lengths = _SHORT if self._is_new else _LENGTHS
            text = paragraphs(Content.styled("Length", "bold $gold"), lengths)
        elif row == _RANK:
            text = self._rank_text(size)
        elif row.what == "assist":
            assist = content.assists[row.entry]
            text = cards.card(assist, assist.describe(content), muted(_ASSISTS))
        else:
            ship = row.entry or self._ship
            text = self._ship_text(ship, summary=row == _SAIL)
            if not content.ships[ship].sprite:
                picture = portrait(content, content.ships[ship], self.game.look, "$primary")
                drawn = paragraphs(text, picture)
                text = drawn if _fits(drawn, size) else text
        return squeezed(text, size)

    def _rank_text(self, size: Size) -> Content:
        content, rank = self._content, self._rank
        name = Content.styled(cards.rank_name(content, rank), "bold $gold")
        growth = cards.quota_growth(content, rank)
        heading = joined((name, growth and sentence(growth)), "\n")
        more = muted("Choose this line to see every rank and its handicap.")
        whole = paragraphs(heading, cards.handicaps(content, rank), more)
        return (
            whole if _fits(whole, size) else paragraphs(heading, f"It has {rank} handicaps.", more)
        )

    def _ship_text(self, ship: str, summary: bool) -> Content:
        content, profile = self._content, self._profile
        if not self._has(ship):
            locked = f"Locked. {sentence(profile.ways_to(content, 'ships', ship))}"
            return cards.ship_card(content, ship, Content.styled(locked, "$gold"))
        if self._is_new and ship == content.voyage.ship:
            return cards.ship_card(content, ship, _HULL, self._assists_on(), with_gear=False)
        if not summary:
            return cards.ship_card(content, ship, ship_best(profile.best_with(ship)))
        seed = f"seed {printable(self._seed)}" if self._seed else "a random seed"
        length = ", one sea" if self._short else ""
        terms = f"{cards.rank_name(content, self._rank)}{length}, with {seed}."
        return cards.ship_card(content, ship, joined((muted(terms), self._assists_on()), "\n"))

    def _assists_on(self) -> Content:
        assists = self._profile.assists_in(self._content)
        return muted(assists_line([self._content.name_of("assists", it) for it in assists]))

    def _paint(self, size: Size, look: Look) -> Canvas:
        content = self._content
        scene = Scene(size, look, content.seas[content.voyage.seas[0]], NIGHT, self.HEADING)
        scene.harbour()
        scene.ship(0.24, Likeness.of(content, content.ships[self._ship_in_view()]))
        return scene.canvas

    def _ship_in_view(self) -> str:
        row = self._row()
        return row.entry if row.what == "ship" else self._ship


def _fits(text: Content, size: Size) -> bool:
    return sum(map(bool, wrapped(text, size.width))) <= size.height


def _marked(name: str, picked: bool) -> Content:
    return joined((Content.styled("●", "$gold") if picked else muted("○"), name))


def _headed(heading: str, items: Sequence[Item]) -> Iterator[Item]:
    for number, item in enumerate(items):
        margin = Content.styled(("" if number else heading).ljust(_MARGIN), "$primary")
        yield replace(item, label=joined((margin, item.label)))
