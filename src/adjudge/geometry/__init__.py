"""Hexes, squares, and open ground with walls to go round, in exact arithmetic."""
