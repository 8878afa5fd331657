"""The island screen and its panels."""
