"""The entries of a pack, as validated models."""
