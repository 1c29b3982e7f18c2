"""King's Court."""
