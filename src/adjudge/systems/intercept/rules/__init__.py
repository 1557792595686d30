"""The rules of Intercept, a topic to a file."""
