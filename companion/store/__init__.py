"""Tables on disk: SQLite, or PostgreSQL for several processes."""
