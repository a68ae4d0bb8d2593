"""The history: past games, what they say about each player, and their exports."""
