"""Templates, what they are shown, languages and static files."""
