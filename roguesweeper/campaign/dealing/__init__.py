"""Turns the plan of an island into a proved board with its goal, chests and par."""
