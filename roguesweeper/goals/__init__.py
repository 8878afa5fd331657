"""What an island can ask of the player: one class for each goal, with all that is its own."""
