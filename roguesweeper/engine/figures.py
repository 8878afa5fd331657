"""Whole numbers of any size: multiplying them exactly, and writing them to be read."""

from fractions import Fraction
from functools import cache

_NAMES = {6: "M", 9: "B", 12: "T"}


@cache
def as_written(factor: float) -> Fraction:
    """The decimal that a pack's author typed, such as 7/10, and not the float nearest to it."""
    return Fraction(str(factor))


def rounded(number: Fraction | int) -> int:
    """To the nearest whole number, halves up."""
    return (2 * number.numerator + number.denominator) // (2 * number.denominator)


def in_full(number: int) -> str:
    return f"{number:,}"


def in_short(number: int) -> str:
    """Exact below a million. Above, three digits that never overstate it: 1.23M, 45.6B, 7.89e15."""
    digits = str(abs(number))
    if len(digits) <= 6:
        return in_full(number)
    sign, power = "-" if number < 0 else "", len(digits) - 1
    if name := _NAMES.get(power - power % 3):
        whole = power % 3 + 1
        return f"{sign}{digits[:whole]}.{digits[whole:3]}".rstrip(".") + name
    return f"{sign}{digits[0]}.{digits[1:3]}e{power}"
