"""What runs the game inside the page's worker. It imports the game, and never the other way."""
