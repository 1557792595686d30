"""Hexes and squares, in exact arithmetic."""
