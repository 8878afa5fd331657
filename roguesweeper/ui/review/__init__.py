"""Reviews: a list of the islands of a voyage, the digs on one, and a position tried again."""
