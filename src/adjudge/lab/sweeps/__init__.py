"""Answers to "what if?", as some values of a situation or a scenario vary."""
