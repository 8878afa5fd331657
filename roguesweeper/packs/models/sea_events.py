"""Events at sea: their pages, choices and gambles."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from typing import Annotated, Self

from pydantic import Field, StrictBool, StrictInt, model_validator

from roguesweeper.engine.english import sentence
from roguesweeper.packs.fields import MAX_LIST, Id, Line, Model, Paragraph
from roguesweeper.packs.models.entry import Entry, Seas
from roguesweeper.packs.models.sprites import Pictured, SkyName
from roguesweeper.packs.vocabulary.conditions import Conditions, describe_requirements
from roguesweeper.packs.vocabulary.effects import Effects, describe_effects
from roguesweeper.packs.vocabulary.word import NOTHING, Names, require, supplied_by

_GOES_ON = "the story goes on"


class Gamble(Model):
    """A toss with stated odds. It cannot sink the boat."""

    percent: Annotated[StrictInt, Field(ge=1, le=99)]
    """The chance of winning."""
    win: Effects = ()
    lose: Effects = ()
    won: Line = ""
    """Said on winning."""
    lost: Line = ""
    """Said on losing."""
    next: Id | None = None
    """The page that follows a win, in place of the choice's own `next`."""


class Choice(Model):
    """One answer to an event. It is open only to a player who can pay the costs in its `do`."""

    label: Annotated[Line, Field(min_length=1, max_length=40)]
    conditions: Conditions = Field(default=(), alias="if")
    do: Effects = ()
    gamble: Gamble | None = None
    outcome: Line = ""
    """Said once it is chosen."""
    next: Id | None = None
    """The page of the event that follows. Without one, the event is over."""

    @model_validator(mode="after")
    def _happens_at_sea(self) -> Self:
        stakes = (*self.gamble.win, *self.gamble.lose) if self.gamble else ()
        require((*self.conditions, *self.do, *stakes), NOTHING, "an event")
        return self

    @property
    def is_free(self) -> bool:
        return not (self.conditions or any(it.is_cost or it.is_price for it in self.do))

    def page_after(self, won: bool | None) -> str | None:
        return (self.gamble.next if self.gamble and won else None) or self.next

    def describe(self, names: Names) -> str:
        clauses = [*describe_requirements(self.conditions, names), describe_effects(self.do, names)]
        if gamble := self.gamble:
            win = filter(None, (describe_effects(gamble.win, names), gamble.next and _GOES_ON))
            clauses.append(f"{gamble.percent}%: {', and '.join(win) or 'nothing'}")
            loss = describe_effects(gamble.lose, names) or "nothing"
            clauses.append(f"{100 - gamble.percent}%: {loss}")
        if self.next:
            clauses.append(_GOES_ON)
        return " ".join(sentence(clause) for clause in clauses if clause) or "Nothing happens."


class Page(Pictured):
    """A scene of an event, and the answers to it."""

    text: Paragraph
    """The scene."""
    choices: Annotated[tuple[Choice, ...], Field(min_length=1, max_length=4)]
    """One of them must have no `if` and no cost."""

    @model_validator(mode="after")
    def _has_a_way_out(self) -> Self:
        if not any(choice.is_free for choice in self.choices):
            raise ValueError("one choice must have no `if` and no cost, or a player could be stuck")
        return self

    def onward(self) -> Iterator[str]:
        after = (choice.page_after(won) for choice in self.choices for won in (True, False))
        return filter(None, after)


class SeaEvent(Page, Entry):
    """An event: a scene at sea, and a choice with stated costs."""

    sky: SkyName = "night"
    """Behind its sprite."""
    seas: Seas = ()
    """The seas on whose charts it may appear."""
    conditions: Annotated[Conditions, supplied_by("an event", NOTHING)] = Field(
        default=(), alias="if"
    )
    """With any, it is never drawn. While they hold, it takes the place of the nearest event ahead
    on the chart."""
    gives_way: StrictBool = False
    """Whether other events whose conditions hold are placed before it."""
    once: StrictBool = False
    """Whether a voyage meets it once at most."""
    pages: Annotated[dict[Id, Page], Field(max_length=MAX_LIST)] = Field(default_factory=dict)
    """Further scenes, to which a choice's `next` leads."""

    @model_validator(mode="after")
    def _comes_to_an_end(self) -> Self:
        leads = {name: set(page.onward()) for name, page in self.pages.items()}
        named = set(self.onward()).union(*leads.values())
        if missing := sorted(named - self.pages.keys()):
            raise ValueError(f"{missing[0]} is not one of this event's pages")
        if unused := sorted(self.pages.keys() - named):
            raise ValueError(f"{unused[0]} is a page that no `next` leads to")
        try:
            TopologicalSorter(leads).prepare()
        except CycleError as error:
            raise ValueError(
                f"{error.args[1][0]} leads back to itself, and might never end"
            ) from None
        return self

    def page(self, name: str | None) -> Page:
        return self.pages[name] if name else self
