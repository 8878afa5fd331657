"""Which words may stand under which trigger or stat, said in JSON Schema.

It looks at the words of a list, and leaves those inside them to the checker.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import Any, get_args

from roguesweeper.packs.manual.schema_rules import Schema, has
from roguesweeper.packs.vocabulary.amounts import MEASURES
from roguesweeper.packs.vocabulary.conditions import AnyCondition
from roguesweeper.packs.vocabulary.effects import AnyEffect
from roguesweeper.packs.vocabulary.effects.score import Scoring
from roguesweeper.packs.vocabulary.reactions import TRIGGERS, UNFORESEEABLE, Trigger
from roguesweeper.packs.vocabulary.stats import STATS
from roguesweeper.packs.vocabulary.word import Fact, Facts


def tighten_powers(definitions: Schema) -> None:
    # Whether a reaction has a tool depends on its owner too.
    triggers = {str(name): info.supplies | {Fact.TOOL} for name, info in TRIGGERS.items()}
    stats = {str(name): info.supplies for name, info in STATS.items()}
    costs = _effects(lambda word: word.IS_COST or word.IS_FORCED)
    reactions = [
        *_unsupplied("on", triggers, ("if", "do")),
        has(on={"enum": [*map(str, UNFORESEEABLE)]}, do=costs),
        has(chance={"maximum": 99}, do=costs),
        has(on={"const": Trigger.TALLY}, do=_effects(lambda word: not issubclass(word, Scoring))),
        has(on={"const": Trigger.SAIL}, do=_effects(lambda word: issubclass(word, Scoring))),
    ]
    definitions["Reaction"]["not"] = {"anyOf": reactions}
    definitions["Modifier"]["not"] = {"anyOf": [*_unsupplied("stat", stats, ("if",))]}


def _unsupplied(
    key: str, supplies: Mapping[str, Facts], lists: tuple[str, ...]
) -> Iterator[Schema]:
    """A table whose `key` does not supply what a word in one of its lists needs."""
    alike = defaultdict(list)
    for name, facts in supplies.items():
        alike[facts].append(name)
    for facts, names in alike.items():
        needy = {"contains": _needing_more_than(facts)}
        yield has(**{key: {"enum": names}}) | {"anyOf": [has(**{it: needy}) for it in lists]}


def _needing_more_than(facts: Facts) -> Schema:
    def is_needy(word: Any) -> bool:
        return not facts >= word.NEEDS

    measures = [str(name) for name, info in MEASURES.items() if not info.needs <= facts]
    return {
        "anyOf": [
            has(effect=_names(AnyEffect, "effect", is_needy)),
            has(check=_names(AnyCondition, "check", is_needy)),
            has(of={"enum": measures}),
        ]
    }


def _effects(is_meant: Callable[[Any], bool]) -> Schema:
    """A list with such an effect in it."""
    return {"contains": has(effect=_names(AnyEffect, "effect", is_meant))}


def _names(union: Any, tag: str, is_meant: Callable[[Any], bool]) -> Schema:
    words = filter(is_meant, get_args(union))
    return {"enum": [get_args(word.model_fields[tag].annotation)[0] for word in words]}
