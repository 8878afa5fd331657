"""Laying packs one over another, and checking that each leaves content that can be played."""
