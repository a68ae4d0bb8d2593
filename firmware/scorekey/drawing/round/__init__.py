"""Screens on the round colour display, 240 pixels across. See docs/round-screen.md."""
