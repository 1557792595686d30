"""Whole battles of Intercept."""
