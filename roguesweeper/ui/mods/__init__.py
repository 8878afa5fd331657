"""The Mods screen, and the island on which a modder tries an entry."""
