"""The numbers or letters that label the rows and columns of a table."""

from collections.abc import Sequence

from roguesweeper.engine.notation import column_name
from roguesweeper.formats.sheet import Ambiguous

_MOST_IN_A_CORNER = 2
"""No corner cell beside an open one shows more, so a run of numbers past this is not cells."""


def without_labels(table: list[list[str]], expected: bool = False) -> list[list[str]]:
    """Take off a first row and a first column that number or letter the others.

    With `expected`, two short runs of numbers are labels although they could be cells.
    """
    if len(table) < 2 or not all(table):
        return table
    top, side = table[0], [words[0] for words in table]
    if len(top) == len(table[1]) - 1 and is_run(top) and is_run(side[1:]):
        return [words[1:] for words in table[1:]]
    if is_run(top[1:]) and is_run(side[1:]):
        sure = _only_labels(top[1:]) or _only_labels(side[1:])
        if sure or (expected and top[0] in ("", "_")):
            return [words[1:] for words in table[1:]]
        if not top[0] and len(top) > 2 and len(side) > 2:
            raise Ambiguous(
                "the first row and column",
                "labels (then take them off)",
                "cells (then write 0 in the corner)",
            )
    if _only_labels(top):
        return table[1:]
    return [words[1:] for words in table] if _only_labels(side) else table


def is_run(words: Sequence[str]) -> bool:
    places = range(len(words))
    runs = (map(str, places), (str(place + 1) for place in places), map(column_name, places))
    return bool(words) and any([word.upper() for word in words] == list(run) for run in runs)


def _only_labels(words: Sequence[str]) -> bool:
    return is_run(words) and (words[-1].isalpha() or int(words[-1]) > _MOST_IN_A_CORNER)
