"""Words that are valid, but will not do what their author is likely to mean.

A mod loads in spite of all of these, so those that released versions let through still play.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property

from roguesweeper.packs.fields import Model
from roguesweeper.packs.merging.layers import Stack
from roguesweeper.packs.migrations import RENAMED_TAGS
from roguesweeper.packs.models.places import Terrain
from roguesweeper.packs.problems import KeyPath, Problem, choices, closest, quoted
from roguesweeper.packs.reading.changes import Key
from roguesweeper.packs.vocabulary.amounts import Measure, Scaled
from roguesweeper.packs.vocabulary.checks import Number, Remembered
from roguesweeper.packs.vocabulary.conditions import AnyCondition, AnyOf, NoneOf
from roguesweeper.packs.vocabulary.effects.base import BaseEffect
from roguesweeper.packs.vocabulary.effects.memory import AddCount, Remember
from roguesweeper.packs.vocabulary.effects.score import Setting
from roguesweeper.packs.vocabulary.effects.supplies import GainMaxHull
from roguesweeper.packs.vocabulary.modifiers import Modifier
from roguesweeper.packs.vocabulary.word import Word

_OPPOSITES = {"repair": "damage", "recharge": "drain", "count": "spend"}
_TOO_MUCH_LUCK = (
    "This can be met only by a lucky dig, and no island may need a guess. Ask for something that "
    "can be proved, such as insights."
)

Finding = tuple[KeyPath, str]


def lint_notes(stack: Stack, pack: str) -> Iterator[Problem]:
    """A note for each value that a stat's bound cuts short, and each name that nothing has."""
    names = _NamesInUse(stack)
    for key, path, word in _words_of(stack, pack):
        findings = (*_cut_short(word, stack), *names.unknown_in(word))
        yield from _placed(stack, pack, key, path, findings)


def lint_problems(stack: Stack, pack: str) -> Iterator[Problem]:
    """A problem for each amount that is never above 0, and each feat that asks for a guess."""
    for key, path, word in _words_of(stack, pack):
        yield from _placed(stack, pack, key, path, (*_never_above_0(word), *_needs_luck(word)))


def _placed(
    stack: Stack, pack: str, key: Key, path: KeyPath, findings: Iterable[Finding]
) -> Iterator[Problem]:
    for inner, message in findings:
        if (origin := stack.drafts[key].origin(field := (*path, *inner))).pack == pack:
            yield origin.place.problem(message, str(key), field)


def _cut_short(word: Model, stack: Stack) -> Iterator[Finding]:
    assert stack.content
    if isinstance(word, Modifier | GainMaxHull) and (bound := word.bound(stack.content)):
        yield (), f'The stat\'s bound cuts this short, so its rules text says "{bound}".'


def _never_above_0(word: Model) -> Iterator[Finding]:
    for field, amount in word if isinstance(word, BaseEffect) else ():
        if isinstance(amount, Scaled) and not amount.can_be_above_0:
            effect = getattr(word, "effect", "")
            advice = "Make each or base positive"
            if opposite := _opposite_of(effect):
                advice += f', or use "{opposite}" with a positive amount'
            fate = "is always the least" if isinstance(word, Setting) else "does nothing"
            yield (field,), f"This is never above 0, so {effect} {fate}. {advice}."


def _opposite_of(effect: str) -> str | None:
    for one, other in (("gain_", "lose_"), ("lose_", "gain_")):
        if effect.startswith(one):
            return other + effect.removeprefix(one)
    return (_OPPOSITES | {other: one for one, other in _OPPOSITES.items()}).get(effect)


def _needs_luck(word: Model) -> Iterator[Finding]:
    for index, condition in enumerate(word.until if isinstance(word, Terrain) else ()):
        if _without_luck(condition) is False:
            yield ("until", index), _TOO_MUCH_LUCK


def _without_luck(condition: AnyCondition) -> bool | None:
    """Whether it holds if no dig is lucky; None if that depends on something else."""
    if isinstance(condition, Number) and condition.of is Measure.LUCKY_DIGS:
        return condition.admits(0)
    if isinstance(condition, AnyOf | NoneOf):
        verdicts = set(map(_without_luck, condition.of))
        if True in verdicts or None not in verdicts:
            return (True in verdicts) == isinstance(condition, AnyOf)
    return None


class _NamesInUse:
    """The deeds, counters, tags and families of all the packs. They are free text, and not ids."""

    def __init__(self, stack: Stack) -> None:
        assert stack.content
        self._stack, self._content = stack, stack.content

    def unknown_in(self, word: Model) -> Iterator[Finding]:
        if isinstance(word, Remembered):
            deeds = {it.deed for it in self._words if isinstance(it, Remember)}
            yield from _unknown((), "No effect remembers", word.deed, deeds)
        fields = dict(word) if isinstance(word, Word) else {}
        if counter := fields.get("counter"):
            raised = {it.counter for it in self._words if isinstance(it, AddCount)}
            yield from _unknown(("counter",), "No effect raises the counter", counter, raised)
        if tag := fields.get("tag"):
            gear = (*self._content.relics.values(), *self._content.tools.values())
            tags = {tag for it in gear for tag in it.tags}
            yield from _unknown(("tag",), "No relic or tool has the tag", tag, tags, RENAMED_TAGS)
        if family := fields.get("family"):
            tools = {name: tool.family for name, tool in self._content.tools.items()}
            field = type(word).model_fields["family"].alias or "family"
            yield from _unknown(
                (field,), "No tool has the family", family, {*tools.values()}, tools
            )

    @cached_property
    def _words(self) -> list[Model]:
        return [word for key in self._stack.drafts for _, word in _parts(_entry(self._stack, key))]


def _unknown(
    path: KeyPath, lack: str, name: str, known: set[str], others: dict[str, str] | None = None
) -> Iterator[Finding]:
    """`others` are further words that an author may have written for one of the `known`."""
    if name not in known:
        meanings = {word: it for word, it in (others or {}).items() if it in known}
        meanings |= {it: it for it in sorted(known)}
        meanings = {word.lower().replace(" ", "_"): it for word, it in meanings.items()}
        match = closest(name, meanings)
        advice = f'Did you mean "{meanings[match]}"?' if match else choices(sorted(known))
        yield path, f"{lack} {quoted(name)}. {advice}"


def _words_of(stack: Stack, pack: str) -> Iterator[tuple[Key, KeyPath, Model]]:
    """Each table of each entry that the pack has touched."""
    for key, draft in stack.drafts.items():
        if any(change.pack == pack for change in draft.history):
            yield from ((key, path, word) for path, word in _parts(_entry(stack, key)))


def _entry(stack: Stack, key: Key) -> object:
    table = getattr(stack.content, key.type)
    return table.get(key.id) if key.id else table


def _parts(value: object, path: KeyPath = ()) -> Iterator[tuple[KeyPath, Model]]:
    """Each table within the value, with its place in the file."""
    if isinstance(value, Model):
        yield path, value
        for name, field in type(value).model_fields.items():
            yield from _parts(getattr(value, name), (*path, field.alias or name))
    elif isinstance(value, tuple | dict):
        for step, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _parts(item, (*path, step))
