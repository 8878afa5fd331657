"""Boards that are proved to need no guess."""
