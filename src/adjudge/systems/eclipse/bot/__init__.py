"""The bots that play Eclipse."""
