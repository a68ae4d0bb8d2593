"""The pages of the decks."""
