"""How Eclipse is shown, on the screen and on paper."""
