"""Which modifiers may change how much the boat holds.

When a capacity falls, the hull or the charges above it are lost. So it may fall only where that
can be shown first, which is when gear changes hands. These work on plain tables, since the
migration of older mods asks the same question as the models do.
"""

from collections.abc import Iterator, Mapping

from roguesweeper.packs.vocabulary.amounts import Measure
from roguesweeper.packs.vocabulary.stats import CAPACITIES

_OF_GEAR = (
    Measure.RELICS, Measure.TOOLS, Measure.TAGS, Measure.IMPROVEMENTS, Measure.CURSES,
    Measure.EMPTY_SLOTS,
)  # fmt: skip
_ONLY_RISING = (Measure.SEA, Measure.STUDIES)
INSTEAD = "use an effect, such as gain_max_hull, lose_max_hull or drain, whose cost is shown first"


def is_capacity(modifier: Mapping[str, object]) -> bool:
    return modifier.get("stat") in CAPACITIES


def may_fall_unseen(modifier: Mapping[str, object]) -> bool:
    """Whether it hangs on more than gear, unless as a gain that can never be lost again."""
    if not is_capacity(modifier):
        return False
    add, factor = modifier.get("add", 0), modifier.get("multiply", 1)
    scaled = add if isinstance(add, dict) else {"base": add}
    signed = (scaled.get("base", 0), scaled.get("each", 1), factor)
    is_gain = all(isinstance(it, int | float) and it >= 0 for it in signed) and not _below_1(factor)
    lasting = _ONLY_RISING if is_gain else ()
    if "per" in scaled and scaled["per"] not in (*_OF_GEAR, *lasting):
        return True
    return not all(_are_steady(modifier.get("if"), may_come_true=is_gain))


def _below_1(factor: object) -> bool:
    return isinstance(factor, int | float) and factor < 1


def _are_steady(conditions: object, *, may_come_true: bool) -> Iterator[bool]:
    for condition in conditions if isinstance(conditions, list | tuple) else ():
        match condition:
            case {"check": "tool" | "aboard"}:
                yield True
            case {"check": "number", "of": measure}:
                rises = measure in _ONLY_RISING and condition.get("at_most") is None
                yield measure in _OF_GEAR or (rises and may_come_true)
            case {"check": "remembered"}:
                yield may_come_true
            case {"check": "any" | "not" as check, "of": inner}:
                yield from _are_steady(inner, may_come_true=may_come_true and check == "any")
            case _:
                pass  # No other condition can stand here, and validation says so.
