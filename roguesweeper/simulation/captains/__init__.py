"""Bots that play whole voyages. They see the view alone, and know entries only by their data."""

from roguesweeper.simulation.captains.captain import Captain
from roguesweeper.simulation.captains.styles import EXPERT, STYLES, Style

__all__ = ["EXPERT", "STYLES", "Captain", "Style"]
