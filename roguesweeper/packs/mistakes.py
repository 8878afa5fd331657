"""Turning pydantic's validation errors into messages for modders."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from pydantic_core import ErrorDetails

from roguesweeper.engine.english import counted, sentence
from roguesweeper.packs.fields import COLOUR_PATTERN, ID_PATTERN, SYMBOL_PATTERN
from roguesweeper.packs.problems import MAX_PROBLEMS, KeyPath, choices, quoted
from roguesweeper.packs.shapes import ListOf, MapOf, OneOf, Scalar, Shape, Table, child
from roguesweeper.packs.suggestions import advice, guess
from roguesweeper.packs.versions import MOD_RANGE_IN_WORDS, MOD_RANGE_PATTERN

ID_IN_WORDS = "an id (small letters a to z, digits, _ and -)"
_PATTERNS = {
    ID_PATTERN: ID_IN_WORDS,
    MOD_RANGE_PATTERN: MOD_RANGE_IN_WORDS,
    COLOUR_PATTERN: 'a colour such as "#3fa7d6"',
    SYMBOL_PATTERN: "one letter from A to Z or a to z, other than F",
}
_KINDS = {int: "a whole number", float: "a number", bool: "true or false", str: "text in quotes"}
_SPELLINGS = {int: r"-?\d+", float: r"-?\d+(\.\d+)?", bool: "true|false"}
_KEY = "[key]"
"""The step by which pydantic blames a key, not its value."""


@dataclass(frozen=True)
class Mistake:
    path: KeyPath
    message: str
    meant: KeyPath | None = None
    """The field that a misspelt key stands for."""
    spans_fields: bool = False
    """Whether it breaks a rule that holds between several fields."""
    wants_a_list: bool | None = None
    """Set if one table stands where a list of tables belongs, or the other way round."""


@dataclass(frozen=True)
class _Location:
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


def _follow(table: Table, data: object, location: KeyPath) -> _Location:
    spot = _Location((), table, None, data)
    for step in location:
        if step == _KEY and isinstance(spot.parent, MapOf):
            spot = replace(spot, shape=spot.parent.key, value=spot.path[-1])
        elif isinstance(spot.shape, OneOf):
            # This step only names the form that pydantic chose.
            spot = replace(spot, shape=spot.shape.form_of(spot.value))
        else:
            spot = _Location(
                (*spot.path, step), child(spot.shape, step), spot.shape, _item(spot.value, step)
            )
    return spot


def _item(value: object, step: str | int) -> object:
    if isinstance(value, list) and isinstance(step, int):
        return value[step]
    return value.get(step) if isinstance(value, dict) else None


def _mistake(spot: _Location, error: ErrorDetails) -> Mistake | None:
    kind, context = error["type"], error.get("ctx", {})
    if kind == "extra_forbidden" and isinstance(spot.parent, Table):
        return _unknown_key(spot.path, spot.parent, spot.value)
    if kind.startswith("union_tag") and isinstance(spot.shape, OneOf):
        return _unknown_word(spot, spot.shape)
    if kind in ("value_error", "assertion_error"):
        return _broken_rule(spot, str(context["error"]))
    if kind == "missing":
        return Mistake(spot.path, f"This is missing. Add it, as {expected(spot.shape)}.")
    if isinstance(spot.value, list | str) and kind.endswith(("too_long", "too_short")):
        return _wrong_length(spot.path, spot.value, context)
    return _wrong_value(spot)


def _unknown_key(path: KeyPath, table: Table, value: object) -> Mistake:
    key, opening = str(path[-1]), "There is no such field."
    words = dict(_words_within(table, value, depth=2))
    if key not in words and (match := guess(key, table.fields)):
        return Mistake(path, f'{opening} Did you mean "{match}"?', meant=(*path[:-1], match))
    if key == "id":
        return Mistake(path, f"{opening} An entry's id goes in its heading: [TYPE.ID].")
    if word := guess(key, words):
        question = "" if word == key else f' Did you mean "{word}"?'
        return Mistake(path, f"{opening}{question} Write it as {words[word]}.")
    return Mistake(path, f"{opening} {advice(key, table.fields)}")


def _words_within(table: Table, value: object, depth: int) -> Iterator[tuple[str, str]]:
    """The effects and conditions that fit in or below the table, each written with the value."""
    for key, shape in table.fields.items():
        item = shape.item if isinstance(shape, ListOf) else shape
        if isinstance(item, OneOf):
            for word, form in item.by_tag.items():
                yield word, f'{key} = [{{ {item.tag} = "{word}"{_amount(form, value)} }}]'
        elif isinstance(item, Table) and isinstance(shape, ListOf) and depth > 1:
            for word, written in _words_within(item, value, depth - 1):
                yield word, f"{written} in one of its {key}"
        elif isinstance(item, Scalar) and key == "effect":
            fields = "".join(f", {other} = ..." for other in table.fields if other != key)
            yield item.choices[0], f'{{ {key} = "{item.choices[0]}"{fields} }}'


def _amount(word: Table, value: object) -> str:
    info = word.infos.get("amount")
    return f", amount = {value}" if info and type(value) is int and value != info.default else ""


def _unknown_word(spot: _Location, words: OneOf) -> Mistake:
    tag, value = words.tag, spot.value
    if tag is None or not isinstance(value, dict):
        return _wrong_value(spot)
    if tag in value:
        message = f"There is no {tag} {quoted(value[tag])}. {advice(value[tag], words.by_tag)}"
        return Mistake((*spot.path, tag), message)
    for key in islice(value, MAX_PROBLEMS):
        if guess(key, [tag]):
            return Mistake((*spot.path, key), f'There is no such field. Did you mean "{tag}"?')
        if word := guess(key, words.by_tag):
            question = f'Did you mean {{ {tag} = "{word}", ... }}?'
            return Mistake((*spot.path, key), f"There is no such field. {question}")
    return Mistake((*spot.path, tag), f"This is missing. {choices(words.by_tag)}")


def _broken_rule(spot: _Location, message: str) -> Mistake:
    """A model's own rule. It opens with the field or the word at fault, where there is one."""
    subject = message.partition(" ")[0].strip("`")
    inside = next(_places_of(subject, spot.value), None)
    words = f"{message}." if inside else sentence(message)
    return Mistake((*spot.path, *(inside or ())), words, spans_fields=isinstance(spot.shape, Table))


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


def _wrong_value(spot: _Location) -> Mistake:
    shape, value = spot.shape, spot.value
    if isinstance(shape, Scalar) and shape.choices:
        message = f"{quoted(value)} is not known here. {advice(value, shape.choices)}"
        return Mistake(spot.path, message)
    message = f"This must be {expected(shape)}, not {quoted(value)}."
    message = f"{message} {_remedy(spot)}".rstrip()
    if isinstance(shape, ListOf) and isinstance(value, dict) and _is_of_its_sort(value, shape.item):
        is_edit = value.keys() & {"append", "drop"}
        return Mistake(spot.path, message, wants_a_list=None if is_edit else True)
    is_table = isinstance(shape, Table | MapOf) and isinstance(value, list)
    return Mistake(spot.path, message, wants_a_list=False if is_table else None)


def _remedy(spot: _Location) -> str:
    """Advice, but only such as would leave a value of the right sort, with the same meaning."""
    shape, value = spot.shape, spot.value
    if isinstance(shape, ListOf):
        return _remedy_for_list(spot, shape)
    if isinstance(shape, OneOf) and (word := guess(value, shape.by_tag)):
        return f'Did you mean {{ {shape.tag} = "{word}" }}?'
    if isinstance(shape, OneOf):
        shape = shape.form_of(value)
    if not isinstance(shape, Scalar) or isinstance(value, list | dict):
        return ""
    if shape.kind is str:
        is_free_text = not isinstance(value, str) and "pattern" not in shape.limits
        return "Put quotes around it." if is_free_text else ""
    if not isinstance(value, str):
        return ""
    if shape.kind is float and re.fullmatch(r"-?\d+,\d{1,2}", value):
        return "Write it without quotes, and with a point for the decimal comma."
    if re.fullmatch(_SPELLINGS[shape.kind], value):
        return "Take the quotes away."
    if shape.kind is not bool and re.fullmatch(r"-?[1-9]\d{0,2}(,\d{3})+", value):
        return "Write it without quotes or commas."
    return ""


def _remedy_for_list(spot: _Location, shape: ListOf) -> str:
    value, key = spot.value, str(spot.path[-1])
    if isinstance(value, dict) and value.keys() & {"append", "drop"}:
        items = value.get("append")
        is_plain = isinstance(items, list) and all(isinstance(item, str | int) for item in items)
        whole = ", ".join(map(quoted, items)) if is_plain and items else "..."
        return f"`append` and `drop` belong in a patch. Here, write {key} = [{whole}]."
    if _is_of_its_sort(value, shape.item):
        return "Put square brackets around it."
    fields = spot.parent.fields if isinstance(spot.parent, Table) else {}
    for name, other in fields.items():
        if name.startswith(f"{key.removesuffix('s')}_") and _is_of_its_sort(value, other):
            return f"For a number, set {name}."
    return ""


def _is_of_its_sort(value: object, shape: Shape) -> bool:
    if isinstance(shape, Scalar):
        return type(value) is shape.kind
    return isinstance(value, dict) and not isinstance(shape, ListOf)
