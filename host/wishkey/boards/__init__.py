"""Flashing, checking and pairing boards, a folder each. The modules here are shared by them."""
