"""Single rulings: a shot, a flier's speed, a commander's skill."""
