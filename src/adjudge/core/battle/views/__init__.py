"""What a seat is shown of a battle, as plain data."""
