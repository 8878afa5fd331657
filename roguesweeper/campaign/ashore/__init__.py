"""The rules of play on an island, from landing to sailing."""
