"""The seed of the daily voyage."""

import re
from datetime import date

DAILY = "daily-"
"""With a date after it, the seed of that day's voyage."""
_DAILY_SEED = re.compile(DAILY + "[0-9]{4}-[0-9]{2}-[0-9]{2}")


def daily_seed(day: date) -> str:
    """`day` is the date in UTC, so that everyone sails the same voyage at the same time."""
    return f"{DAILY}{day.isoformat()}"


def is_daily_seed(seed: str) -> bool:
    return _DAILY_SEED.fullmatch(seed) is not None
