"""The `do` of a reaction, a tool, a hit or a choice, in a file for each family.

Each has its handler in the file of the same name in `campaign/powers/effects/`.
"""

from itertools import pairwise
from typing import Annotated

from pydantic import Field

from roguesweeper.engine.english import listed
from roguesweeper.packs.fields import MAX_LIST
from roguesweeper.packs.vocabulary.effects.base import Aimed, Measured
from roguesweeper.packs.vocabulary.effects.chests import ChestEffect
from roguesweeper.packs.vocabulary.effects.foes import FoeEffect, OnFoes
from roguesweeper.packs.vocabulary.effects.gear import GearEffect
from roguesweeper.packs.vocabulary.effects.ground import GroundEffect
from roguesweeper.packs.vocabulary.effects.memory import REMEMBERED, MemoryEffect, Remember
from roguesweeper.packs.vocabulary.effects.score import ScoreEffect, Study
from roguesweeper.packs.vocabulary.effects.supplies import SupplyEffect
from roguesweeper.packs.vocabulary.word import Names

AnyEffect = (
    SupplyEffect | MemoryEffect | GroundEffect | ChestEffect | FoeEffect | GearEffect | ScoreEffect
)
Effect = Annotated[AnyEffect, Field(discriminator="effect")]
Effects = Annotated[tuple[Effect, ...], Field(max_length=MAX_LIST)]


def describe_effects(effects: tuple[AnyEffect, ...], names: Names) -> str:
    """A list that repeats neither a place nor a verb: "lose 2 tide and 5 coins"."""
    rest = tuple(effect for effect in effects if not isinstance(effect, Remember))
    if rest and rest != effects:
        return f"{describe_effects(rest, names)}. {REMEMBERED.capitalize()}"
    if effects and not rest:
        return REMEMBERED
    clauses = [effect.describe(names) for effect in effects]
    for number, (earlier, effect) in enumerate(pairwise(effects), start=1):
        if (
            isinstance(earlier, Aimed)
            and isinstance(effect, Aimed)
            and earlier.cells == effect.cells
        ):
            again = clauses[number]
            if isinstance(earlier, OnFoes) and isinstance(effect, OnFoes):
                again = again.replace(effect.whom(), "it")
            clauses[number] = again.replace(effect.cells.where(), "there")
        if isinstance(earlier, Study) and isinstance(effect, Study):
            clauses[number] = clauses[number].removeprefix("study ")
    plain = all(isinstance(e, Measured) and isinstance(e.amount, int) for e in effects)
    if plain and len({clause.split()[0] for clause in clauses}) == 1:
        clauses[1:] = (clause.partition(" ")[2] for clause in clauses[1:])
    return listed(clauses)
