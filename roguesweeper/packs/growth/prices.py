"""Format 1 let some prices go unpaid. Its packs and saves keep that meaning, through `up_to`.

This works on plain tables, since a save's migration uses it too.
"""

from collections.abc import Iterator
from typing import Any

from roguesweeper.packs.problems import KeyPath

_CLAMPED = ("lose_coins", "lose_tide", "lose_max_hull", "damage")
"""The costs of which format 1 said that they take what there is."""
_LOSSES = (*_CLAMPED, "lose_next_tide", "drain", "spend", "destroy_chest", "lose_relic")


def forgive_prices(value: Any, path: KeyPath = ()) -> Iterator[KeyPath]:
    """Sets `up_to` on each such price within the value, and yields its place."""
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from forgive_prices(item, (*path, index))
    elif isinstance(value, dict):
        for key, item in value.items():
            effects = item.get("append") if isinstance(item, dict) else item
            if isinstance(effects, list) and (lenient := _lenient(value, key)):
                inside = (*path, key) if effects is item else (*path, key, "append")
                yield from ((*inside, index) for index in _forgiven(effects, lenient))
            else:
                yield from forgive_prices(item, (*path, key))


def _lenient(table: dict[str, Any], key: str) -> tuple[str, ...]:
    if key in ("prize", "bonus") or (key == "do" and "on" in table):
        return _CLAMPED
    return ("spend",) if key == "do" and "label" in table else ()


def _forgiven(effects: list[Any], lenient: tuple[str, ...]) -> Iterator[int]:
    tables = {index: it for index, it in enumerate(effects) if isinstance(it, dict)}
    # A choice is closed by any price, but elsewhere losses that buy nothing are not one.
    if lenient is _CLAMPED and all(it.get("effect") in _LOSSES for it in tables.values()):
        return
    for index, effect in tables.items():
        is_price = effect.get("effect") != "spend" or "amount" in effect
        if effect.get("effect") in lenient and is_price and "up_to" not in effect:
            effect["up_to"] = True
            yield index
