"""The table page during a game."""
