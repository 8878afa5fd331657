"""Looking back at an island or a Classic game: its log, and what was there to be seen."""
