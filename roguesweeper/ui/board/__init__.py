"""The board widget: a view drawn as an island in the sea."""
