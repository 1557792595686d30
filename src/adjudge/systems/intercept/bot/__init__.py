"""The bots that play Intercept."""
