"""The orders of Intercept, by subject."""
