"""The pattern book, and the screen on which drills are played."""
