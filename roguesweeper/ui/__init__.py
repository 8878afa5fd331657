"""The screens. They draw views and send actions, and hold no rule."""
