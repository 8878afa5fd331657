"""Words that content files and the campaign share."""

from enum import StrEnum


class Goal(StrEnum):
    SWEEP = "sweep"
    SALVAGE = "salvage"
    CROSSING = "crossing"
    HUNT = "hunt"
