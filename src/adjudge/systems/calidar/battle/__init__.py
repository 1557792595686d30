"""Whole battles, from set-up to victory."""
