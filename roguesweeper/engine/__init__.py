"""One board: its grid, mines and clues, what the player sees, and how actions change it."""
