"""Reading a scenario, and making it ready to play."""
