"""The screens of Classic."""
