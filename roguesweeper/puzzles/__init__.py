"""Set puzzles: what one holds, how it is played and judged, and the search that proves it."""
