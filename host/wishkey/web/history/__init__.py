"""The pages of past games and players."""
