"""The two ways in which the game says no."""


class BadInput(ValueError):
    """Something a person supplied cannot be used. The message names the cause."""


class Refused(Exception):
    """An action is not allowed now, and nothing has changed. The message says why."""
