"""Foes on a board: how they move, what blasts do to them, and the shots that a view offers."""
