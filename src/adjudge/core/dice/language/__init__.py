"""The one language of dice, rules of one's own and amendments. It reaches nothing but facts and tables."""
