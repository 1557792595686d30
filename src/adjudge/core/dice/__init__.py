"""Dice: their notation, the ways to roll them, and exact odds."""
