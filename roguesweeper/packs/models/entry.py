"""What entries of several types have in common."""

from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from roguesweeper.packs.fields import MAX_LIST, Line, Model, Name, SeaId
from roguesweeper.packs.vocabulary.capacities import INSTEAD
from roguesweeper.packs.vocabulary.modifiers import Modifier, describe_modifiers
from roguesweeper.packs.vocabulary.picks import Silence
from roguesweeper.packs.vocabulary.reactions import TRIGGERS, Reaction
from roguesweeper.packs.vocabulary.stats import CAPACITIES
from roguesweeper.packs.vocabulary.word import NOTHING, Facts, Names, require

Seas = Annotated[tuple[SeaId, ...], Field(max_length=MAX_LIST)]


class Entry(Model):
    name: Name
    flavour: Line = ""
    """A line of colour. The rules text is generated."""


class Powers(Model):
    """What something does to the game while it is in play."""

    SUPPLIES: ClassVar[Facts] = NOTHING
    modifiers: Annotated[tuple[Modifier, ...], Field(max_length=MAX_LIST)] = ()
    """Standing changes, while it is aboard or underfoot."""
    reactions: Annotated[tuple[Reaction, ...], Field(max_length=MAX_LIST)] = ()
    """Answers to moments of play, while it is aboard or underfoot."""
    silences: Annotated[tuple[Silence, ...], Field(max_length=MAX_LIST)] = ()
    """Relics that it silences, while it is aboard or underfoot."""

    @model_validator(mode="after")
    def _reactions_are_supplied(self) -> Self:
        for reaction in self.reactions:
            supplied = TRIGGERS[reaction.on].supplies | self.SUPPLIES
            require((*reaction.conditions, *reaction.do), supplied, f"the trigger {reaction.on}")
        return self

    def describe(self, names: Names) -> str:
        """The rules text."""
        reactions = (reaction.describe(names) for reaction in self.reactions)
        silences = (silence.describe(names) for silence in self.silences)
        return " ".join((describe_modifiers(self.modifiers, names), *reactions, *silences)).strip()

    def beside(self, other: "Powers") -> "Powers":
        # Both are valid already, and building a validator for this alone would delay a frame.
        return Powers.model_construct(
            modifiers=self.modifiers + other.modifiers,
            reactions=self.reactions + other.reactions,
            silences=self.silences + other.silences,
        )


class Powered(Powers, Entry):
    """An entry that changes the game while it is in play."""


class Passing(Powered):
    """One whose powers come and go by themselves, as those of a sea, an island or a foe do."""

    @model_validator(mode="after")
    def _leaves_capacities_alone(self) -> Self:
        for modifier in self.modifiers:
            if modifier.stat in CAPACITIES:
                raise ValueError(
                    f"{modifier.stat} would fall with no warning as this came or went; give the "
                    f"modifier to gear, a ship or a rank, or {INSTEAD}"
                )
        return self
