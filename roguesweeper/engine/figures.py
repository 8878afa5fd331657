"""Numbers of any size: multiplying them exactly, and writing them to be read."""

from fractions import Fraction
from functools import cache

Exact = int | Fraction
"""A haul or a wind. A whole one is always an `int`, which is many times quicker."""
PLACES = 6
"""The decimal places that an `Exact` keeps, so that no run of factors can make it endless."""

_GRAIN = 10**PLACES
_NAMES = {6: "M", 9: "B", 12: "T"}


@cache
def as_written(factor: float) -> Fraction:
    """The decimal that a pack's author typed, such as 7/10, and not the float nearest to it."""
    return Fraction(str(factor))


def rounded(number: Exact) -> int:
    """To the nearest whole number, halves up."""
    return (2 * number.numerator + number.denominator) // (2 * number.denominator)


def to_places(number: Exact, places: int = PLACES) -> Exact:
    """To so many decimal places, halves up; an `int` if that is whole."""
    if number.denominator == 1:
        return number.numerator
    near = Fraction(rounded(number * 10**places), 10**places)
    return near.numerator if near.denominator == 1 else near


def in_full(number: Exact) -> str:
    """With every decimal place that it keeps: 1,204.125."""
    whole, part = divmod(abs(rounded(number * _GRAIN)), _GRAIN)
    decimals = f".{part:0{PLACES}}".rstrip("0") if part else ""
    return f"{'-' if number < 0 else ''}{whole:,}{decimals}"


def in_short(number: Exact) -> str:
    """To two decimal places below 100, one below 1,000, and none below a million.

    Above that, three digits that never overstate it: 1.23M, 45.6B, 7.89e15.
    """
    digits = str(abs(int(number)))
    if len(digits) <= 6:
        return in_full(to_places(number, min(2, max(0, 4 - len(digits)))) or number)
    sign, power = "-" if number < 0 else "", len(digits) - 1
    if name := _NAMES.get(power - power % 3):
        whole = power % 3 + 1
        return f"{sign}{digits[:whole]}.{digits[whole:3]}".rstrip(".") + name
    return f"{sign}{digits[0]}.{digits[1:3]}e{power}"


def factors_of(one: Exact, other: Exact) -> tuple[str, str]:
    """Both in short, but with the further places that it takes for them to give their product."""
    product = rounded(one * other)
    if product < 10**6:
        for places in range(2, PLACES + 1):
            near = to_places(one, places), to_places(other, places)
            if rounded(near[0] * near[1]) == product:
                return in_full(near[0]), in_full(near[1])
    return in_short(one), in_short(other)
