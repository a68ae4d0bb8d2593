"""Players without people. A bot is a pure function from a seat's view to a move."""
