"""Turning pydantic's validation errors into messages for modders."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from pydantic_core import ErrorDetails

from roguesweeper.engine.english import counted, sentence
from roguesweeper.packs.fields import COLOUR_PATTERN, ID_PATTERN, SYMBOL_PATTERN
from roguesweeper.packs.problems import MAX_PROBLEMS, KeyPath, closest, quoted, suggestion
from roguesweeper.packs.shapes import ListOf, MapOf, OneOf, Scalar, Shape, Table, child

ID_IN_WORDS = "an id (small letters a to z, digits, _ and -)"
_PATTERNS = {
    ID_PATTERN: ID_IN_WORDS,
    COLOUR_PATTERN: 'a colour such as "#3fa7d6"',
    SYMBOL_PATTERN: "one letter from A to Z or a to z, other than F",
}
_KINDS = {int: "a whole number", float: "a number", bool: "true or false", str: "text in quotes"}
_KEY = "[key]"
"""The step by which pydantic blames a key, not its value."""


@dataclass(frozen=True)
class Mistake:
    path: KeyPath
    message: str
    meant: KeyPath | None = None
    """The field that a misspelt key stands for."""


@dataclass(frozen=True)
class _Spot:
    """Where an error points, in the terms of the file."""

    path: KeyPath
    shape: Shape | None
    parent: Shape | None
    value: object


def explain(shape: Table, data: object, errors: Sequence[ErrorDetails]) -> list[Mistake]:
    """The mistakes behind the errors of validating `data`, each said once."""
    found = (_mistake(_follow(shape, data, error["loc"]), error) for error in errors)
    mistakes = list(islice(filter(None, found), MAX_PROBLEMS))
    meant = {mistake.meant for mistake in mistakes}
    return [mistake for mistake in mistakes if mistake.path not in meant or mistake.meant]


def expected(shape: Shape | None) -> str:
    """Such as "a whole number from 1 to 9"."""
    if isinstance(shape, Scalar):
        return _expected_scalar(shape)
    if isinstance(shape, ListOf):
        return f"a list in [ ], each item {expected(shape.item)}"
    if isinstance(shape, OneOf) and shape.tag:
        return f'a table such as {{ {shape.tag} = "{next(iter(shape.by_tag))}" }}'
    if isinstance(shape, OneOf):
        return " or ".join(map(expected, shape.forms))
    return "a table in { }"


def _expected_scalar(shape: Scalar) -> str:
    if shape.choices:
        return f"one of {', '.join(shape.choices)}"
    if pattern := shape.limits.get("pattern"):
        return _PATTERNS.get(str(pattern), f"text that fits the pattern {pattern}")
    if "ge" in shape.limits and shape.limits["ge"] == shape.limits.get("le"):
        return str(shape.limits["ge"])
    bounded = "ge" in shape.limits and "le" in shape.limits
    bounds = f" from {shape.limits['ge']} to {shape.limits['le']}" if bounded else ""
    return _KINDS[shape.kind] + bounds


def _follow(table: Table, data: object, location: KeyPath) -> _Spot:
    spot = _Spot((), table, None, data)
    for step in location:
        if step == _KEY and isinstance(spot.parent, MapOf):
            spot = replace(spot, shape=spot.parent.key, value=spot.path[-1])
        elif isinstance(spot.shape, OneOf):
            # This step only names the form that pydantic chose.
            spot = replace(spot, shape=spot.shape.form_of(spot.value))
        else:
            spot = _Spot(
                (*spot.path, step), child(spot.shape, step), spot.shape, _item(spot.value, step)
            )
    return spot


def _item(value: object, step: str | int) -> object:
    if isinstance(value, list) and isinstance(step, int):
        return value[step]
    return value.get(step) if isinstance(value, dict) else None


def _mistake(spot: _Spot, error: ErrorDetails) -> Mistake | None:
    kind, context = error["type"], error.get("ctx", {})
    if kind == "extra_forbidden" and isinstance(spot.parent, Table):
        return _unknown_key(spot.path, spot.parent)
    if kind.startswith("union_tag") and isinstance(spot.shape, OneOf):
        return _unknown_word(spot, spot.shape)
    if kind in ("value_error", "assertion_error"):
        return _broken_rule(spot, str(context["error"]))
    if kind == "missing":
        return Mistake(spot.path, f"This is missing. Add it, as {expected(spot.shape)}.")
    if isinstance(spot.value, list | str) and kind.endswith(("too_long", "too_short")):
        return _wrong_length(spot.path, spot.value, context)
    return _wrong_value(spot)


def _unknown_key(path: KeyPath, table: Table) -> Mistake:
    key, opening = str(path[-1]), "There is no such field."
    if match := closest(key, table.fields):
        return Mistake(path, f"{opening} {suggestion(key, [match])}", meant=(*path[:-1], match))
    if key == "id":
        return Mistake(path, f"{opening} An entry's id goes in its heading: [TYPE.ID].")
    words = dict(_words_within(table, depth=2))
    if word := closest(key, words):
        return Mistake(path, f'{opening} Did you mean "{word}"? Write it as {words[word]}.')
    return Mistake(path, f"{opening} {suggestion(key, table.fields)}")


def _words_within(table: Table, depth: int) -> Iterator[tuple[str, str]]:
    """The effects and conditions that fit in or below the table, and how each is written."""
    for key, shape in table.fields.items():
        item = shape.item if isinstance(shape, ListOf) else shape
        if isinstance(item, OneOf):
            for word in item.by_tag:
                yield word, f'{key} = [{{ {item.tag} = "{word}" }}]'
        elif isinstance(item, Table) and isinstance(shape, ListOf) and depth > 1:
            for word, written in _words_within(item, depth - 1):
                yield word, f"{written} in one of its {key}"
        elif isinstance(item, Scalar) and key == "effect":
            fields = "".join(f", {other} = ..." for other in table.fields if other != key)
            yield item.choices[0], f'{{ {key} = "{item.choices[0]}"{fields} }}'


def _unknown_word(spot: _Spot, words: OneOf) -> Mistake:
    tag, value = words.tag, spot.value
    if tag is None or not isinstance(value, dict):
        return _wrong_value(spot)
    if tag in value:
        message = f"There is no {tag} {quoted(value[tag])}. {suggestion(value[tag], words.by_tag)}"
        return Mistake((*spot.path, tag), message)
    for key in islice(value, MAX_PROBLEMS):
        if closest(key, [tag]):
            return Mistake((*spot.path, key), f'There is no such field. Did you mean "{tag}"?')
        if word := closest(key, words.by_tag):
            advice = f'Did you mean {{ {tag} = "{word}", ... }}?'
            return Mistake((*spot.path, key), f"There is no such field. {advice}")
    return Mistake((*spot.path, tag), f"This is missing. {suggestion('', words.by_tag)}")


def _broken_rule(spot: _Spot, message: str) -> Mistake:
    """A model's own rule. It opens with the field or the word at fault, where there is one."""
    subject = message.partition(" ")[0].strip("`")
    inside = next(_places_of(subject, spot.value), None)
    return Mistake((*spot.path, *(inside or ())), f"{message}." if inside else sentence(message))


def _places_of(word: str, value: object) -> Iterator[KeyPath]:
    if isinstance(value, dict) and word in value:
        yield (word,)
    if isinstance(value, dict | list):
        for step, item in value.items() if isinstance(value, dict) else enumerate(value):
            if item == word and isinstance(step, str):
                yield (step,)
            yield from ((step, *rest) for rest in _places_of(word, item))


def _wrong_length(
    path: KeyPath, value: Sequence[object], context: dict[str, int]
) -> Mistake | None:
    has = counted(len(value), "character(s)" if isinstance(value, str) else "item(s)")
    if "max_length" in context:
        return Mistake(path, f"This has {has}, over the limit of {context['max_length']}.")
    if len(value) >= context["min_length"]:
        return None  # Pydantic leaves faulty items, which have their own errors, out of its count.
    return Mistake(path, f"This has {has}, but needs at least {context['min_length']}.")


def _wrong_value(spot: _Spot) -> Mistake:
    shape, value = spot.shape, spot.value
    if isinstance(shape, Scalar) and shape.choices:
        message = f"{quoted(value)} is not known here. {suggestion(value, shape.choices)}"
        return Mistake(spot.path, message)
    message = f"This must be {expected(shape)}, not {quoted(value)}."
    return Mistake(spot.path, f"{message} {_advice(shape, value)}".rstrip())


def _advice(shape: Shape | None, value: object) -> str:
    if isinstance(shape, ListOf) and not isinstance(value, list):
        return "Put square brackets around it."
    if isinstance(shape, OneOf) and (word := closest(value, shape.by_tag)):
        return f'Did you mean {{ {shape.tag} = "{word}" }}?'
    if not isinstance(shape, Scalar) or isinstance(value, list | dict):
        return ""
    if shape.kind is str:
        return "" if isinstance(value, str) else "Put quotes around it."
    if isinstance(value, str) and value.replace(",", "", 1).isdigit() and "," in value:
        return "Write it without quotes, and with a point for the decimal comma."
    bare = isinstance(value, str) and value.lstrip("-").replace(".", "", 1).isdigit()
    return "Take the quotes away." if bare or value in ("true", "false") else ""
