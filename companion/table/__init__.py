"""A table: its people, its latest game and its log, as pure functions."""
