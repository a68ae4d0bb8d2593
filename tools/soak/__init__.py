"""Seeded games full of accidents, on a virtual clock. docs/recovery.md says how it works."""
