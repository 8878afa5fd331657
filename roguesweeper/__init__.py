"""Roguesweeper: Minesweeper as a boat voyage."""
