"""The interpreter of games of one's own. `game.interpret` makes a `Game` from a definition."""
