"""The Textual application."""

from textual.app import App


class Roguesweeper(App[None]):
    ALLOW_SELECT = False
