"""The pictures on cards, and the players' faces."""
