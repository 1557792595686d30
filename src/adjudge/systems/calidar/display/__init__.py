"""How Calidar is shown, on the screen and on paper."""
