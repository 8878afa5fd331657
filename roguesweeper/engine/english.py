"""Small pieces of grammar for text that is generated from data."""

from collections.abc import Iterable

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def number(count: int) -> str:
    return _NUMBERS[count] if 0 <= count < len(_NUMBERS) else str(count)


def agree(phrase: str, number: int) -> str:
    """Settle each `(s)` or `(es)`: "cell(s)" is "cell" for 1 and "cells" otherwise."""
    one = abs(number) == 1
    return phrase.replace("(s)", "" if one else "s").replace("(es)", "" if one else "es")


def counted(number: int, noun: str) -> str:
    return f"{number} {agree(noun, number)}"


def listed(parts: Iterable[str], last: str = "and") -> str:
    *first, final = list(parts) or [""]
    return f"{', '.join(first)} {last} {final}" if first else final


def sentence(clause: str) -> str:
    return f"{clause[:1].upper()}{clause[1:]}."


def ordinal(number: int) -> str:
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10)
    return f"{number}{suffix or 'th'}"


def with_article(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


def times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number} times")
