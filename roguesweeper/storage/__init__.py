"""The player's folder: saves, the profile and settings."""
