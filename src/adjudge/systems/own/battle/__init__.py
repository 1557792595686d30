"""The scenario, the state, the map, and what each order does."""
