"""The order in which mods load: each after those that it names, and otherwise by id."""

from collections import deque
from collections.abc import Iterable, Mapping
from heapq import heapify, heappop, heappush

Requirements = Mapping[str, Iterable[str]]


def load_order(requirements: Requirements) -> list[str]:
    """Mods that wait on a cycle come last. A requirement that is absent holds nothing up."""
    waiting = {mod: {r for r in needs if r in requirements} for mod, needs in requirements.items()}
    dependents: dict[str, list[str]] = {mod: [] for mod in waiting}
    for mod, needs in waiting.items():
        for need in needs:
            dependents[need].append(mod)
    ready = [mod for mod, needs in waiting.items() if not needs]
    heapify(ready)
    order = []
    while ready:
        order.append(mod := heappop(ready))
        for dependent in dependents[mod]:
            waiting[dependent].remove(mod)
            if not waiting[dependent]:
                heappush(ready, dependent)
    return order + sorted(mod for mod, needs in waiting.items() if needs)


def with_optional_order(
    requirements: Requirements, pairs: Iterable[tuple[str, str]]
) -> Requirements:
    """Adds each pair of a mod and one to load before it, unless that would close a cycle."""
    joined = {mod: list(needs) for mod, needs in requirements.items()}
    for mod, earlier in pairs:
        if mod not in requirement_chains(joined, earlier):
            joined[mod].append(earlier)
    return joined


def requirement_chains(requirements: Requirements, start: str) -> dict[str, list[str]]:
    """Each mod that `start` needs, itself included, with the shortest chain that leads to it."""
    found, queue = {start: [start]}, deque([start])
    while queue:
        mod = queue.popleft()
        for need in requirements.get(mod, ()):
            if need not in found:
                found[need] = [*found[mod], need]
                queue.append(need)
    return found
