"""The games that ship with Adjudge."""
