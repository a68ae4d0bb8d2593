"""Seeded games with injected faults, on a virtual clock."""
