"""The coach's words, with the player's own keys in them."""

import re

from textual.content import Content

from roguesweeper.campaign.explanation import Explanation
from roguesweeper.campaign.state import VoyageView
from roguesweeper.campaign.tutorial import Coaching
from roguesweeper.engine.english import listed
from roguesweeper.engine.notation import cell_name
from roguesweeper.ui.keys import Keymap

_PLACEHOLDER = re.compile(r"(\{\w+\})")
_CELL_NAME = r"\b[A-Z][1-9][0-9]?\b"

_AFTER_A_HIT = "At sea that hull would stay lost. Dig the lit cell to go on."
_AFTER_LUCK = "That was a guess, and no island needs one. Dig on from what the clues prove."


def spoken(words: str, keymap: Keymap) -> Content:
    """Keys and the names of cells stand out."""
    return Content.assemble(
        *(
            (key, "bold $gold")
            if (key := keymap.fill(part)) != part
            else Content(part).highlight_regex(_CELL_NAME, style="bold $primary")
            for part in _PLACEHOLDER.split(words)
        )
    )


def aside(explanation: Explanation) -> str | None:
    """A hint, a hit or a lucky dig has words and lights of its own, so the coach says little."""
    if explanation.advice.kind == "lucky":
        return _AFTER_LUCK
    return _AFTER_A_HIT if explanation.advice.kind == "hit" and explanation.safe else None


def remarks(coaching: Coaching, view: VoyageView) -> str:
    """The lesson's words, and what it could not foresee."""
    board = view.ashore().board
    if in_the_way := board.grid.cells(coaching.dig & board.flags):
        flagged = listed(map(cell_name, in_the_way))
        return f"{coaching.words} First lift your flag from {flagged}, with {{flag}}."
    return coaching.words
