"""The words round a voyage: its story, what a foe says, and the title screen's text."""

import re
from collections.abc import Mapping
from typing import Annotated

from pydantic import AfterValidator, Field, StrictInt

from roguesweeper.packs.fields import MAX_LIST, Deed, Id, Line, Model, Name, Paragraph
from roguesweeper.packs.models.sprites import Pictured, SkyName
from roguesweeper.packs.problems import suggestion
from roguesweeper.packs.vocabulary.conditions import Conditions
from roguesweeper.packs.vocabulary.word import NOTHING, supplied_by

BLANKS = {
    "ship": "the ship's name",
    "seas": 'how many seas a full voyage has, as "three seas"',
    "place": "where the boat is",
    "chain": "the length of the best chain, from 2",
    "chain_place": "where that was",
    "hull": "the least hull with which the boat left a stop, from half of it down",
    "hull_place": "where that was",
    "margin": "the least by which a quota was passed",
    "margin_place": "where that was",
    "sunk": 'the foes sunk, as "12 foes"',
    "relic": "the relic that had an effect most often",
}
_BLANK = re.compile(r"\{(\w+)\}")
_LISTED_BLANKS = "; ".join(f"`{{{name}}}`, {meaning}" for name, meaning in BLANKS.items())


def _has_known_blanks(text: str) -> str:
    if unknown := next((name for name in _BLANK.findall(text) if name not in BLANKS), None):
        advice = suggestion(unknown, BLANKS).removesuffix(".")
        raise ValueError(f"there is no blank {{{unknown}}}. {advice}")
    return text


def filled_in(text: str, facts: Mapping[str, str]) -> str | None:
    """None if it has a blank for which there is no fact."""
    if facts.keys() >= set(_BLANK.findall(text)):
        return _BLANK.sub(lambda blank: facts[blank[1]], text)
    return None


class Passage(Pictured):
    """A few lines. Of those in a list that share a topic, the last that fits is told."""

    say: Annotated[
        tuple[Annotated[Paragraph, AfterValidator(_has_known_blanks)], ...],
        Field(
            min_length=1,
            max_length=MAX_LIST,
            description="Ways to say it, of which the seed picks one. One does not fit a voyage "
            f"that has nothing to put in a blank. The blanks: {_LISTED_BLANKS}.",
        ),
    ]
    topic: Id = "main"
    """Topics are told in the order in which they first appear."""
    sea: Annotated[StrictInt, Field(ge=1, le=9)] | None = None
    """It fits only in this sea of the voyage, counted from 1."""
    conditions: Annotated[Conditions, supplied_by("a passage", NOTHING)] = Field(
        default=(), alias="if"
    )
    sky: SkyName | None = None


Passages = Annotated[tuple[Passage, ...], Field(max_length=60)]


class Story(Model):
    """The `[story]` table. A scene has the first picture and the first sky of its passages."""

    opening: Passages = ()
    """The reason to sail. It is a scene until the player has finished a voyage."""
    port: Passages = ()
    """One line, heard in the last port of each sea."""
    won: Passages = ()
    """The scene that ends a full voyage."""
    won_short: Passages = ()
    """The scene that ends a voyage of one sea."""
    wrecked: Passages = ()
    open_sea: Passages = ()
    """The scene that ends a voyage that was won and sailed on."""
    epilogue: Passages = ()
    """Told after any of those endings."""


class Speech(Model):
    """What a foe says."""

    arriving: Line = ""
    """When the boat lands at a boss's island."""
    wounded: Line = ""
    """When it has lost half of its pips."""
    sunk: Line = ""


class Title(Model):
    """The `[title]` table: the text of the title screen. What is left out stays the game's own."""

    name: Name | None = None
    """Written large if it fits, and has only the letters A to Z, digits, spaces and `'!-`."""
    motto: Deed | None = None
    voyage: Line | None = None
    """What is said of "New voyage". Without it, the title counts the seas."""
