"""The wish diary: past games, what they say about each player, and their exports."""
