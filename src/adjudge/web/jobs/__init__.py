"""Work that is done outside a request: simulations, and the thinking of bots."""
