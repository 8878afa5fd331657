"""How hard a safe cell was to see: plain, an insight, or luck."""
