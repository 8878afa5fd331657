"""Content: its models, and the loading and merging of packs."""
