"""Showing a game's seed, and copying it, its command or its board."""

import oslex
from textual.app import ComposeResult
from textual.content import Content

from roguesweeper.classic.game import Game
from roguesweeper.engine.notation import cell_name
from roguesweeper.formats.writers import WRITERS
from roguesweeper.packs.problems import printable
from roguesweeper.ui.kit.clipboard import COPY_HELP, copy
from roguesweeper.ui.kit.dialogs import Dialog
from roguesweeper.ui.widgets.menu import Item, Menu
from roguesweeper.ui.widgets.text import Text

_LONGEST_SHOWN = 180


class SeedDialog(Dialog[None]):
    HEADING = "This board"
    HELP = (
        f"A seed and a first dig together fix a board. {COPY_HELP}\n\n"
        "The board is copied as an id for Simon Tatham's Mines, which `classic --board` also reads."
    )
    WIDTH = 72
    DEFAULT_CSS = "SeedDialog Menu { margin-top: 1; }"

    def __init__(self, game: Game) -> None:
        super().__init__()
        self._played = game

    def contents(self) -> ComposeResult:
        game = self._played
        facts = {"Seed": game.seed, "Command": command(game)}
        items = [Item(game.seed, "Copy the seed"), Item(command(game), "Copy the command")]
        if game.terms.given:
            facts, items = {"Seed": "none: the board came from a file"}, []
        if game.start:
            facts["First dig"] = cell_name(game.start)
        if game.start and (game.is_over or game.practice):
            board = WRITERS["tatham"].write(game.board.layout, game.start).strip()
            items.append(Item(board, "Copy the board, with its mines"))
        else:
            items.append(Item("", "Copy the board", "once the game is over", enabled=False))
        yield Text(Content("\n").join(_fact(*fact) for fact in facts.items()))
        yield Menu(items)

    def on_menu_chosen(self, message: Menu.Chosen) -> None:
        copy(self, printable(message.value))

    def action_seed(self) -> None:
        self.dismiss()


def command(game: Game) -> str:
    """The command line that deals this board again, given the same first dig."""
    terms = game.terms
    size = terms.preset or f"--size {terms.size} --mines {terms.mines}"
    guessing = "" if terms.guess_free else " --allow-guessing"
    return f"roguesweeper classic {size}{guessing} --seed={oslex.quote(game.seed)}"


def _fact(name: str, value: str) -> Content:
    shown = Content(printable(value)).truncate(_LONGEST_SHOWN, ellipsis=True)
    return Content.assemble((name.ljust(11), "$muted"), shown.stylize("bold"))
