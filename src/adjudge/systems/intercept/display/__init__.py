"""How Intercept is shown, on the screen and on paper."""
