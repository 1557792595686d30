"""A definition, read and checked."""
