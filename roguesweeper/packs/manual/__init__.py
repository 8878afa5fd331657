"""What a modder is given: the JSON Schema, the reference and a first mod."""
