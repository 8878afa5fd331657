"""Explaining TOML syntax errors, and refusing text that nests or lists past the limits."""

import re
from collections.abc import Iterator

from tomli import TOMLDecodeError

from roguesweeper.packs.problems import is_control
from roguesweeper.packs.reading.lines import COMMENT, STRING

MAX_NESTING = 16
MAX_DIGITS = 40
MAX_ITEMS = 100
_LONGEST_LINE = 600

_PROSE = re.compile(f"{STRING}|{COMMENT}")
_PUNCTUATION = re.compile(r"[\[\]{},]")
_DEEP_KEY = re.compile(rf"(?:\.[^.\n=,]*+){{{MAX_NESTING}}}")
_HUGE_NUMBER = re.compile(rf"(?<![\w])[0-9][0-9a-fA-F_xo]{{{MAX_DIGITS}}}")
_POSITION = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")

_CAUSES = (
    (r"[“”„‟«»‘’‚]", 'TOML does not know curly quotes. Retype them as straight ones: "'),
    (
        r"[\u00a0\u2000-\u200b\u202f\u3000\ufeff]",
        "This line has a non-breaking or invisible space.",
    ),
    (r"[−–—]", "This line has a typographic dash. Retype it as a plain minus: -"),
    (r"=\s*[-+]?[1-9]\d{0,2}(,\d{3})+\b", "A number has a comma. Write 1,000 as 1000"),
    (r"=\s*[-+]?\d+,\d", "A number has a decimal comma. Write it with a point, as in 1.5"),
    (r"=\s*(True|False|TRUE|FALSE)\b", "Write true and false in small letters."),
    (r"(?i)=\s*(yes|no|on|off)\s*([,}]|$)", "A switch is true or false, and text needs quotes."),
    (r"^\s*[\w-]+\s*:", "Put = between a key and its value, not a colon."),
    (r"^\s*```", "This fence was copied along with the text. Delete the line."),
    (r"^\s*(//|;)", "A comment starts with #."),
    (r"^\s*\[.*[^\x00-\x7f]", "An id holds only small letters a to z, digits, _ and -."),
    (r"^\s*\[+[\w.-]+ +\w", "An id cannot hold a space. Use _ instead."),
    (r"=\s*$", 'The value is missing. Text needs quotes, as in "#3fa7d6", or # starts a comment.'),
    (r"=\s*\[?\s*(?!true|false|inf|nan)[^\W\d]", 'Text needs quotes around it: "like this".'),
)
_REWORDINGS = (
    ("Cannot declare", "This heading is a duplicate: it stands twice in the file. Keep one."),
    ("Cannot overwrite", "This key is a duplicate: it already has a value. Keep one."),
    ("Duplicate inline", "A key stands twice in this table. Keep one."),
    ("Unclosed array", "A list lacks a comma or its closing ], on this line or the one before."),
    ("Unclosed inline", "A table in { } lacks a comma or its closing }, here or a line before."),
    ("Illegal character '\\n'", "Some text lacks its closing quote."),
    ("Unterminated string", "Some text lacks its closing quote."),
    ("Unescaped '\\'", "A backslash in \"text\" must be doubled, or the text put in 'these'."),
)


def skeleton(text: str) -> str:
    """The text, line for line, with its strings emptied and its comments gone."""
    return _PROSE.sub(lambda m: "" if m[0][0] == "#" else '""' + "\n" * m[0].count("\n"), text)


def over_limit(bones: str) -> tuple[int, str] | None:
    """The line and the reason, if the skeleton would exhaust the parser."""
    for found, message in _excesses(bones):
        return bones.count("\n", 0, found.start()) + 1, message
    return None


def _excesses(bones: str) -> Iterator[tuple[re.Match[str], str]]:
    nesting = f"Nesting is over the limit of {MAX_NESTING} deep."
    if key := _DEEP_KEY.search(bones):
        yield key, nesting
    if number := _HUGE_NUMBER.search(bones):
        yield number, f"A number is over the limit of {MAX_DIGITS} digits."
    commas = [0]
    for mark in _PUNCTUATION.finditer(bones):
        if mark[0] in "[{":
            commas.append(0)
        elif len(commas) > 1 and mark[0] == ",":
            commas[-1] += 1
        elif len(commas) > 1:
            commas.pop()
        if len(commas) > MAX_NESTING + 1:
            yield mark, nesting
        if commas[-1] > MAX_ITEMS:
            yield mark, f"A list is over the limit of {MAX_ITEMS} items."


def diagnose(text: str, error: TOMLDecodeError) -> tuple[int, str]:
    """The line of a syntax error, and its likely cause."""
    lines = text.rstrip().split("\n")
    position = _POSITION.search(str(error))
    number = min(len(lines), int(position[1]) if position and position[1] else len(lines))
    return number, _cause(lines[number - 1][:_LONGEST_LINE], _POSITION.sub("", str(error)))


def _cause(line: str, complaint: str) -> str:
    if control := next((c for c in line if is_control(c) and c != "\t"), None):
        return f"This line holds a control character (U+{ord(control):04X}). Take it out."
    if re.search(r'"[^"]*[“”]\s*[,\]}]*\s*$', line) and line.count('"') % 2:
        return _CAUSES[0][1]
    reworded = next((words for start, words in _REWORDINGS if complaint.startswith(start)), None)
    if reworded and complaint.startswith(("Cannot", "Duplicate")):
        return reworded
    bones = skeleton(line)
    likely = (words for pattern, words in _CAUSES if re.search(pattern, bones))
    return next(likely, reworded or f"This is not TOML: {complaint[:1].lower()}{complaint[1:80]}.")
