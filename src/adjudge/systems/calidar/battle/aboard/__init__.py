"""What heroes do: in their carrier's turn, and in a deck fight."""
