"""The words that a pack can name, and the two ways in which a test claims some of them.

A word has a family: its tag ("effect", "check", "part"), its enum ("Measure", "Stat"), or else
the field that lists it ("Recharge.tools").
"""

from enum import Enum
from typing import Literal, get_args, get_origin

import pytest

from roguesweeper.packs.fields import Model


def covers(family, *words):
    """Marks a test of what these words do."""

    def marked(test):
        test.words = {*getattr(test, "words", ()), *((family, word) for word in words)}
        return test

    return marked


def each(family, columns, rows):
    """Runs a test for each row. A row starts with its word, so a new word is one more row."""
    words = [row[0] for row in rows]
    parametrized = pytest.mark.parametrize(columns, rows, ids=words)
    return lambda test: covers(family, *words)(parametrized(test))


def words_of(model):
    """Every word that the model, or any model inside it, accepts."""
    found, seen, waiting = set(), set(), [model]

    def walk(annotation, owner, key):
        arguments = get_args(annotation)
        if get_origin(annotation) is Literal:
            family = key if len(arguments) == 1 else f"{owner.__name__}.{key}"
            found.update((family, str(word)) for word in arguments)
        elif arguments:
            for argument in arguments:
                walk(argument, owner, key)
        elif isinstance(annotation, type) and issubclass(annotation, Enum):
            found.update((annotation.__name__, member.value) for member in annotation)
        elif isinstance(annotation, type) and issubclass(annotation, Model):
            waiting.append(annotation)

    while waiting:
        if (owner := waiting.pop()) not in seen:
            seen.add(owner)
            for name, field in owner.model_fields.items():
                walk(field.annotation, owner, field.alias or name)
    return found
