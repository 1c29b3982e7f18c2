"""Kill the Jester."""
