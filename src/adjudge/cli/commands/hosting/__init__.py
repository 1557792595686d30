"""The commands that run a table and look after its data."""
