"""The bots that play Calidar."""
