"""What screens are built from: the base screen, dialogs, help, and errors with files."""
