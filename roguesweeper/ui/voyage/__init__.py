"""The screens of a voyage. They show the session's view and send it actions, and hold no rule."""
