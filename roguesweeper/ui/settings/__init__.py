"""The settings screen, and the dialog that changes a key."""
