"""The island screen and its panels. The tutorial and a mod's trial build on it."""
