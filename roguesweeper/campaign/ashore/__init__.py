"""A visit to an island, from landing to sailing."""
