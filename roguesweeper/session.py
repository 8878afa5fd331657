"""The run being played: applies an action, saves, hands back events."""
