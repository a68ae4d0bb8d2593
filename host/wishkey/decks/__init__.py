"""Decks of wishes: reading, checking and keeping them."""
