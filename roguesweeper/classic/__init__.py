"""Plain Minesweeper on the same engine."""
