"""A captain for any game, which weighs each action by the exact odds of its effects."""
