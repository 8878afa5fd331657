"""Positions in which one chosen pattern, mine or rule is the only way on."""
