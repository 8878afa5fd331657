"""The list of set puzzles, and the screen on which one is played."""
