"""What a game is written against: its state, scenario, actions and `Game`."""
