"""The pattern book: each topic with a worked position, and the way to its drill."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import groupby

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.geometry import Size

from roguesweeper.campaign.profile import Profile
from roguesweeper.drills.answers import Solution, clearest_solution
from roguesweeper.drills.course import IN_A_ROW, form_at, weakest_first
from roguesweeper.drills.dealer import DEEP, Drill, numbered
from roguesweeper.drills.topics import Topic, topics_of
from roguesweeper.engine.english import sentence
from roguesweeper.engine.errors import BadInput
from roguesweeper.packs.models.content import Content as Packs
from roguesweeper.storage.mods import player_packs
from roguesweeper.storage.profiles import load_profile
from roguesweeper.ui import routes
from roguesweeper.ui.drills import words
from roguesweeper.ui.drills.screen import WEAKEST_KEY
from roguesweeper.ui.kit.screen import GameScreen
from roguesweeper.ui.pictures.diagrams import named_picture
from roguesweeper.ui.widgets.drawn import Lines
from roguesweeper.ui.widgets.menu import Item, Menu
from roguesweeper.ui.widgets.text import Page
from roguesweeper.ui.widgets.typeset import joined, muted, paragraphs, pips, side_by_side, spread

_TRIED_FOR_AN_EXAMPLE = 10
_BAR = 12


class BookScreen(GameScreen[None]):
    HEADING = "The pattern book"
    HELP = (
        "Each page works through a position in which one pattern, mine or rule is the only way "
        "on, and {choose} deals you more of them. {right} and {left} turn to other examples, and "
        "the tab key moves to a long page to scroll it. A star marks your longest streak.\n\n"
        "A clue's number in a pattern is what it still needs: a 3 beside two flags is a 1."
    )
    OPENS_ON_TOP = True
    DEFAULT_CSS = """
    BookScreen #list { width: 26; }
    BookScreen #leaf { width: 1fr; }
    BookScreen #leaf > Page { height: 1fr; }
    BookScreen.-roomy #list { width: 34; }
    BookScreen.-roomy #list, BookScreen.-roomy #leaf { padding: 1 2; }
    BookScreen.-roomy Page > Text { max-width: 76; }
    """

    def __init__(self, content: Packs, profile: Profile, topic: str | None = None) -> None:
        super().__init__()
        self._content, self._profile, self._topics = content, profile, topics_of(content)
        self._example = 0
        self._menu, self._page = Menu(self._items()), Page()
        self._menu.select(next((it for it in self._topics if it.key == topic), WEAKEST_KEY))

    @property
    def _topic(self) -> Topic | None:
        picked = self._menu.current.value if self._menu.current else None
        return picked if isinstance(picked, Topic) else None

    def body(self) -> ComposeResult:
        yield Lines(self._title_line, classes="topbar")
        with Horizontal():
            yield Vertical(self._menu, id="list", classes="panel")
            yield Vertical(self._page, id="leaf", classes="panel")

    def bar(self) -> Sequence[tuple[str, str]]:
        return [("choose", "drill it"), ("right", "another example")]

    def allows(self, action: str) -> bool:
        return action not in ("left", "right") or self._topic is not None

    def on_mount(self) -> None:
        self._show()

    def restyle(self) -> None:
        self._show()
        super().restyle()

    def on_screen_resume(self) -> None:
        """Show any best streak that a drill has just set. The drill reports a failed save."""
        with suppress(BadInput, OSError):
            self._profile = load_profile()
            self._menu.show(self._items())

    def on_menu_highlighted(self) -> None:
        self._example = 0
        self._show()

    def on_menu_chosen(self) -> None:
        self.action_choose()

    def action_choose(self) -> None:
        if self.is_active:
            self.game.go(routes.Drills(self._topic.key if self._topic else None))

    def action_right(self) -> None:
        self._example += 1
        self._show()

    def action_left(self) -> None:
        self._example -= 1
        self._show()

    def _items(self) -> list[Item]:
        def best(key: str) -> Content:
            streak = self._profile.drills.get(key)
            return Content.styled(f"★{streak}" if streak else "", "$gold")

        items = [Item(WEAKEST_KEY, words.WEAKEST, best(WEAKEST_KEY))]
        for table, topics in groupby(self._topics, lambda topic: topic.table):
            items.append(Item.heading(table.capitalize()))
            items += [Item(topic, words.title_of(topic), best(topic.key)) for topic in topics]
        return items

    def _show(self) -> None:
        self._page.show(self._page_of(self._topic) if self._topic else self._weakest_page())
        self.refresh_keys()

    def _page_of(self, topic: Topic) -> Content:
        content, look = self._content, self.game.look
        there, found = form_at(topic, self._profile.sightings)
        form = muted(f"You found {found} of the last {there}." if there else "")
        title = joined((Content.styled(words.title_of(topic), "bold $gold"), form), "  ")
        heading = joined((title, words.lesson(content, topic)), "\n")
        if isinstance(example := _example(topic, self._example), str):
            return paragraphs(heading, muted(example))
        drill, solution = example
        overlays = (words.overlay_of(content, drill, it) for it in (None, solution.remark))
        drawn = [named_picture(drill.board.view, look, it) for it in overlays]
        pictures = side_by_side(drawn, 2)
        left = words.mines_left(content, drill, drill.board.flags.bit_count(), look)
        is_counted = topic.special or topic.pattern in DEEP
        rule = f"{drill.topic.name}: {words.lesson(content, drill.topic)}" if topic.members else ""
        terms = joined((pictures, left if is_counted else "", muted(rule)), "\n")
        area = words.area_of(content, drill, look)
        alone = joined((muted("One mine alone"), area), "\n") if area else ""
        small_print = words.small_print(drill, look)
        return paragraphs(heading, terms, solution.remark.words, alone, small_print)

    def _weakest_page(self) -> Content:
        rows = []
        for topic in weakest_first(self._topics, self._profile.sightings):
            form = form_at(topic, self._profile.sightings)
            bar = pips(round(_BAR * form.share), _BAR, "$primary", "▰▱")
            note = joined((bar, f"found {form.found} of {form.there}"))
            name = spread(words.title_of(topic), "", 12)
            rows.append(name + (note if form.there else muted("not met on a voyage yet")))
        about = (
            f"Endless positions with one way on: {IN_A_ROW} of each pattern, starting with those "
            "that you walk past most often on your voyages."
        )
        heading = joined((Content.styled(words.WEAKEST, "bold $gold"), about), "\n")
        return paragraphs(heading, joined(rows, "\n"))

    def _title_line(self, size: Size) -> list[Content]:
        note = muted("a position, and what it proves")
        return [spread(Content.styled(self.HEADING, "bold $gold"), note, size.width)]


@lru_cache(128)
def _example(topic: Topic, number: int) -> tuple[Drill, Solution] | str:
    """A worked position, or why there is none. Of several, that with the fewest flags."""
    tried = _TRIED_FOR_AN_EXAMPLE if topic.is_plain and topic.pattern not in DEEP else 1
    try:
        drills = [numbered(topic, f"example {number}", place) for place in range(tried)]
    except BadInput as error:
        return sentence(str(error))

    def clutter(example: tuple[Drill, Solution]) -> tuple[int, int, int]:
        board, remark = example[0].board, example[1].remark
        in_the_way = board.grid.grow(remark.clues) & board.flags
        return in_the_way.bit_count(), board.flags.bit_count(), len(remark.words)

    return min(((drill, clearest_solution(drill)) for drill in drills), key=clutter)


def open_book(topic: str | None) -> BookScreen:
    return BookScreen(player_packs().content, load_profile(), topic)
