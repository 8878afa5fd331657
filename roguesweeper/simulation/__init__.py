"""Bots that play many boards or whole voyages, and their reports."""
