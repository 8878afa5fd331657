"""Notes on words that are valid, but will not do what their author is likely to mean."""

from collections.abc import Iterator

from roguesweeper.packs.fields import Model
from roguesweeper.packs.merging.layers import Stack
from roguesweeper.packs.problems import KeyPath, Problem, quoted, suggestion
from roguesweeper.packs.reading.changes import Key
from roguesweeper.packs.vocabulary.conditions import Remembered
from roguesweeper.packs.vocabulary.effects.memory import Remember
from roguesweeper.packs.vocabulary.effects.supplies import GainMaxHull
from roguesweeper.packs.vocabulary.modifiers import Modifier


def lint_notes(stack: Stack, pack: str) -> Iterator[Problem]:
    """A note for each value that a stat's bound cuts short, and each deed that nothing records."""
    content = stack.content
    assert content
    for key, draft in stack.drafts.items():
        if not key.id or all(change.pack != pack for change in draft.history):
            continue
        for path, word in _parts(_entry(stack, key)):
            message = ""
            if isinstance(word, Modifier | GainMaxHull) and (bound := word.bound(content)):
                message = f'The stat\'s bound cuts this short, so its rules text says "{bound}".'
            elif isinstance(word, Remembered) and word.deed not in (deeds := _deeds(stack)):
                message = f"No effect remembers {quoted(word.deed)}. {suggestion(word.deed, deeds)}"
            if message and (origin := draft.origin(path)).pack == pack:
                yield origin.place.problem(message.strip(), str(key), path)


def _entry(stack: Stack, key: Key) -> object:
    return getattr(stack.content, key.type).get(key.id)


def _deeds(stack: Stack) -> list[str]:
    parts = (part for key in stack.drafts if key.id for _, part in _parts(_entry(stack, key)))
    return sorted({part.deed for part in parts if isinstance(part, Remember)})


def _parts(value: object, path: KeyPath = ()) -> Iterator[tuple[KeyPath, Model]]:
    """Each table within the value, with its place in the file."""
    if isinstance(value, Model):
        yield path, value
        for name, field in type(value).model_fields.items():
            yield from _parts(getattr(value, name), (*path, field.alias or name))
    elif isinstance(value, tuple | dict):
        for step, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _parts(item, (*path, step))
