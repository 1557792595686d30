"""The parts of `Game`, one for each thing that Adjudge asks of a game."""
