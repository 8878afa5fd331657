"""Finding the entries that no voyage can meet."""

from collections.abc import Iterator, Sequence

from roguesweeper.engine.english import counted, listed
from roguesweeper.packs.merging.layers import Stack
from roguesweeper.packs.models.content import Content
from roguesweeper.packs.models.ownership import DRAWN_BY_SEA
from roguesweeper.packs.models.places import Island, Sea
from roguesweeper.packs.problems import KeyPath, Problem
from roguesweeper.packs.reading.changes import Key
from roguesweeper.packs.shapes import entry_types, references

_DRAWN_BY_FREQUENCY = ("relics", "tools")
_MUST_BE_REACHED = ("seas", *DRAWN_BY_SEA, *_DRAWN_BY_FREQUENCY)
"""An entry of any other type, such as a ship, is there for the player to choose."""


def unreachable_notes(stack: Stack, pack: str) -> Iterator[Problem]:
    """A note for each such entry that the pack adds. For a whole sea there is only one."""
    assert stack.content
    own = [key for key, draft in stack.drafts.items() if draft.history[0].pack == pack]
    if not own:
        return
    met = _reach(stack, [])
    unsailed = [key for key in own if key.type == "seas" and key not in met]
    met = _reach(stack, unsailed) if unsailed else met
    for key in own:
        if key in unsailed or key not in met:
            field, cure = _remedy(stack.content, key, met)
            yield stack.drafts[key].history[0].problem(f"No voyage can meet this: {cure}", field)


def _reach(stack: Stack, supposed: Sequence[Key]) -> set[Key]:
    """All that is chosen, drawn or named by something that a voyage can meet."""
    content = stack.content
    assert content
    waiting = [*supposed, *(key for key in stack.drafts if _is_always_there(content, key))]
    met: set[Key] = set()
    while waiting:
        key = waiting.pop()
        if key not in met and key in stack.drafts:
            met.add(key)
            waiting += _named_by(stack, key)
            waiting += _drawn_in(content, key.id) if key.type == "seas" else ()
    return met


def _is_always_there(content: Content, key: Key) -> bool:
    if key.type in _DRAWN_BY_FREQUENCY:
        ware = getattr(content, key.type).get(key.id)
        return ware is None or ware.frequency > 0
    return key.type not in _MUST_BE_REACHED


def _named_by(stack: Stack, key: Key) -> Iterator[Key]:
    """The entries that this one brings into a voyage. Ids in conditions and `seas` bring none."""
    for path, entry_type, entry_id in references(entry_types()[key.type], stack.drafts[key].data):
        if "if" not in path and not (path[0] == "seas" and key.type in DRAWN_BY_SEA):
            yield Key(entry_type, entry_id)
    if key.type == "puzzles" and stack.content and key.id in stack.content.puzzles:
        yield from (Key(*it) for it in stack.content.puzzles[key.id].named())


def _drawn_in(content: Content, sea_id: str) -> Iterator[Key]:
    sea = content.seas.get(sea_id)
    if sea is None:
        return
    pools = {
        name: [entry_id for entry_id, e in getattr(content, name).items() if sea_id in e.seas]
        for name in DRAWN_BY_SEA
    }
    pools["islands"] = [name for name in pools["islands"] if _has_step(sea, content.islands[name])]
    hosts = [getattr(content, kind)[name] for kind in ("islands", "bosses") for name in pools[kind]]
    if not sea.steps_with("event"):
        del pools["events"]
    if not any(host.extra_kinds for host in hosts):
        del pools["mines"]
    if not any(host.rule_chance and not host.rule for host in hosts):
        del pools["rules"]
    if not any(host.extra_foes for host in hosts):
        del pools["foes"]
    yield from (Key(name, entry_id) for name, pool in pools.items() for entry_id in pool)


def _has_step(sea: Sea, island: Island) -> bool:
    steps = sea.steps_with("island", "elite")
    return any(island.first_step <= step <= island.last_step for step in steps)


def _remedy(content: Content, key: Key, met: set[Key]) -> tuple[KeyPath, str]:
    """The field to change, and why."""
    if key.type == "seas":
        patch = f'seas = {{ append = ["{key.id}"] }}'
        return (), f"it is not among the voyage's seas. Add it with [patch.voyage] {patch}."
    if key.type in _DRAWN_BY_FREQUENCY:
        return ("frequency",), "it is never drawn, and nothing gives it. Raise its frequency."
    entry = getattr(content, key.type)[key.id]
    sailed = [sea for sea in entry.seas if Key("seas", sea) in met]
    if not sailed:
        why = "none of its seas is sailed" if entry.seas else "it is in no sea"
        return ("seas",), f'{why}, and nothing names it. Try seas = ["{content.voyage.seas[0]}"].'
    where = listed(sailed, "or")
    if key.type == "islands":
        longest = counted(
            max(len(it) for sea in sailed for it in content.seas[sea].shapes), "step(s)"
        )
        return ("first_step",), (
            f"{where} has {longest}, and no island stop from step {entry.first_step} to "
            f"{entry.last_step}. Change first_step or last_step."
        )
    lack = {
        "mines": "island with extra_kinds",
        "rules": "island with a rule_chance",
        "foes": "island with extra_foes",
    }
    return ("seas",), f"{where} has no {lack.get(key.type, 'event stop')}. Give it other seas."
