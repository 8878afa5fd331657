"""How hard a move was to see: plain, an insight, or luck."""
