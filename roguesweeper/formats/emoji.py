"""Boards for a chat: emoji or their :names:, of which Discord hides those between double bars."""

import re
from itertools import groupby, islice

from roguesweeper.formats import legends, margins
from roguesweeper.formats.legends import Legend, collect_rows, to_rectangle
from roguesweeper.formats.sheet import (
    DIGITS,
    DOT,
    FLAG,
    HIDDEN,
    HIDDEN_MINE,
    HIDDEN_SAFE,
    MINE,
    Ambiguous,
    Sheet,
    Want,
    holds,
)

BOMB, SPOILER, KEYCAP = "💣", "||", "\ufe0f\u20e3"

_NUMBER_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")
_SQUARES = [
    *"◻◽▫⬜◼◾▪⬛🔲🔳🟦🟩🟫",
    *(f":{shade}_{size}_square:" for shade in ("white", "black") for size in ("large", "medium")),
    *(":blue_square:", ":green_square:", ":brown_square:"),
]
_SQUARE = "□"
_QUESTION_MARKS = ("❓", "❔", ":question:", ":grey_question:")
_EMOJI = (
    {f":{name}:": digit for name, digit in zip(_NUMBER_NAMES, DIGITS, strict=True)}
    | dict.fromkeys([BOMB, "💥", ":bomb:", ":boom:", ":collision:"], MINE)
    | dict.fromkeys(["🚩", ":triangular_flag_on_post:", ":triangular_flag:"], FLAG)
    | dict.fromkeys(_QUESTION_MARKS, HIDDEN)
    | dict.fromkeys(_SQUARES, _SQUARE)
)
_OPEN = legends.NUMBERS | _EMOJI
_IN_SPOILERS = _OPEN | dict.fromkeys("*xX", MINE) | dict.fromkeys(".", DOT)
_LEGEND = Legend(
    _OPEN
    | {
        SPOILER + word + SPOILER: HIDDEN_MINE if symbol == MINE else HIDDEN_SAFE
        for word, symbol in _IN_SPOILERS.items()
    },
    f"use keycap digits, a white square, a flag or {BOMB}, or names such as :one: and :bomb:",
)
_ORNAMENTS = re.compile(r"[\ufe0e\ufe0f\u20e3\u200b\s`]+")
_WORD = re.compile(r"\|\|[^|]{1,40}\|\||:[a-z_]{1,40}:|.")
_SIGN = re.compile("|".join(["\u20e3", *map(re.escape, _EMOJI)]))
_NAME, _PROSE = re.compile(r":[a-z_]+:"), re.compile(r"[^\W\d_]{3}")
_SAMPLE = 2000


def is_emoji(lines: list[str], want: Want) -> bool:
    return any(_SIGN.search(line, 0, _SAMPLE) for line in margins.filled(lines)[:3])


def is_discord(lines: list[str], want: Want) -> bool:
    used = margins.filled(lines)
    hidden = bool(used) and all(line.startswith(SPOILER) and line.strip("| ") for line in used)
    return hidden or (holds(used, "|") and is_emoji(lines, want))


def read_emoji(lines: list[str], want: Want) -> list[Sheet]:
    """Words may come before and after. Empty lines part boards, unless one follows every row."""
    drawn = [at for at, line in enumerate(lines) if line.strip() and not _is_prose(line)]
    lines = lines[drawn[0] : drawn[-1] + 1] if drawn else lines
    blocks = [list(rows) for used, rows in groupby(map(str.strip, lines), bool) if used]
    if all(len(block) == 1 for block in blocks):
        blocks = [margins.filled(lines)]
    return [_sheet(block, want) for block in blocks]


def _is_prose(line: str) -> bool:
    start = line[:_SAMPLE]
    return bool(_PROSE.search(start)) and SPOILER not in start and not _NAME.search(start)


def _sheet(lines: list[str], want: Want) -> Sheet:
    table = collect_rows((_words(line, want) for line in lines), want)
    rows = to_rectangle(table, _LEGEND, want)
    # Where the mines are on show, or spoilers do the hiding, a square is just a blank.
    blank = holds(rows, HIDDEN_SAFE + HIDDEN_MINE) or (want is Want.LAYOUT and holds(rows, MINE))
    used = {word for words in table for word in words}
    squares = sorted(used.intersection(_SQUARES))
    if not blank and not holds(rows, "0"):
        # With no zero, a square beside question marks could be the blank, and so could a space.
        squares += sorted(used.intersection(_QUESTION_MARKS))[:1]
        _check_even_gaps(lines, table)
    if len(squares) > 1 and not blank:
        first, second = squares[:2]
        raise Ambiguous(
            f"a board with both {first} and {second}",
            f"one with {first} hidden (then write :zero: for {second})",
            f"one with {second} hidden (then write :zero: for {first})",
        )
    square = DOT if want is Want.LAYOUT else "0"
    return Sheet([row.replace(_SQUARE, square if blank else HIDDEN) for row in rows])


def _check_even_gaps(lines: list[str], table: list[list[str]]) -> None:
    gaps = [gap for line in lines for gap in re.findall(r"\s+", line)]
    if gaps and (len(set(gaps)) > 1 or len(gaps) < sum(len(words) - 1 for words in table)):
        raise Ambiguous(
            "the uneven spaces among the emoji",
            "gaps (then take them off)",
            "open cells (then write :zero: for each)",
        )


def _words(line: str, want: Want) -> list[str]:
    matches = _WORD.finditer(_ORNAMENTS.sub("", line))
    return [match[0] for match in islice(matches, 2 * want.value)]
