"""What outlasts a game and is shared by every table, and looking after it."""
