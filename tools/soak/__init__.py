"""Seeded games full of accidents, on a virtual clock."""
