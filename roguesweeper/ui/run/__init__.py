"""What every screen that plays a run shares. Voyages, lessons and trials are all runs."""
