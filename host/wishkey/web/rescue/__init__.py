"""The page that is served in the table's place when the database is damaged."""
