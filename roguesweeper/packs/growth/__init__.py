"""Loading a mod over a base pack that has grown since the mod's format was released.

docs/modding.md states the rules, under "When the base pack grows".
"""
