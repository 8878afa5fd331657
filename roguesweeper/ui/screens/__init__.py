"""The screens outside a voyage, and the base that every screen is built on."""
