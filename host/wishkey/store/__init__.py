"""What the laptop keeps: one SQLite database, described in docs/storage.md."""
