"""Creatures and heroes from the stat blocks and sheets of a host game."""
