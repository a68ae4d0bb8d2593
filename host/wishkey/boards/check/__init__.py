"""Checking a key and its wiring: `wishkey doctor`."""
