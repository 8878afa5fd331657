"""`mods show`: one entry as it stands after every patch."""

from argparse import Namespace
from collections.abc import Iterator
from textwrap import wrap

import tomlkit

from roguesweeper.engine.english import listed
from roguesweeper.engine.errors import BadInput
from roguesweeper.packs.merging.layers import Stack
from roguesweeper.packs.problems import closest, printable, quoted, suggestion
from roguesweeper.packs.reading.changes import Key
from roguesweeper.packs.shapes import entry_types, singular
from roguesweeper.storage.mods import player_packs

_DONE = {"add": "Added", "replace": "Replaced", "patch": "Patched"}
_WIDTH = 98


def run(args: Namespace) -> int:
    stack = player_packs().reports[0].whole
    assert stack
    key = _find(stack, args.entry)
    for comment in _comments(stack, key):
        print(f"# {printable(comment)}")
    print(f"[{key}]", *_fields(stack.drafts[key].data), sep="\n")
    return 0


def _find(stack: Stack, text: str) -> Key:
    prefix, _, name = text.rpartition(":")
    types = [it for it in entry_types() if prefix in ("", it, singular(it))]
    if not types:
        advice = suggestion(prefix, map(singular, entry_types()))
        raise BadInput(printable(f"{quoted(prefix)} is no type of entry. {advice}"))
    keys = [key for key in (*stack.drafts, *stack.removed) if key.type in types]
    found = [key for key in keys if name == (key.id or key.type)]
    # A sprite or a lesson is named for its subject, which is the one meant.
    found = [key for key in found if key.type not in ("sprites", "lessons")] or found
    present = [key for key in found if key in stack.drafts]
    if len(present) > 1:
        forms = listed((f"{singular(key.type)}:{name}" for key in present), "or")
        raise BadInput(f"several entries have that id; write {forms}")
    if present:
        return present[0]
    if found:
        removal = stack.removed[found[0]]
        raise BadInput(printable(f'"{removal.pack}" removes {found[0]}, at {removal.place}'))
    match = closest(name, (key.id or key.type for key in keys))
    advice = f' Did you mean "{match}"?' if match else ""
    noun = singular(types[0]) if prefix else "entry"
    raise BadInput(printable(f"no {noun} has the id {quoted(name)}.{advice}"))


def _comments(stack: Stack, key: Key) -> Iterator[str]:
    entry = getattr(stack.content, key.type)[key.id] if key.id else None
    if describe := getattr(entry, "describe", None):
        yield from wrap(describe(stack.content), _WIDTH)
    for change in stack.drafts[key].history:
        yield f'{_DONE[change.verb]} by "{change.pack}", at {change.place}'


def _fields(data: dict[str, object]) -> Iterator[str]:
    """Under the one heading, so that putting `replace.` in it is enough to make a mod of it."""
    for name, value in data.items():
        is_long = len(line := _pair(name, value)) > _WIDTH
        if isinstance(value, list) and (is_long or _is_picture(value)):
            yield from (f"{name} = [", *(f"    {_inline(item)}," for item in value), "]")
        elif isinstance(value, dict) and is_long:
            yield from (f"{name}.{_pair(*pair)}" for pair in value.items())
        elif isinstance(value, str) and "\n" in value:
            yield f"{name} = {tomlkit.string(value, multiline=True).as_string()}"
        else:
            yield line


def _is_picture(items: list[object]) -> bool:
    rows = [item for item in items if isinstance(item, str) and not item.isidentifier()]
    return len(rows) > 1 and len(set(map(len, map(str, items)))) == 1


def _pair(name: str, value: object) -> str:
    return f"{tomlkit.key(name).as_string()} = {_inline(value)}"


def _inline(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(_pair(*pair) for pair in value.items())} }}" if value else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    text: str = tomlkit.item(value).as_string()
    return text
