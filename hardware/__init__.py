"""Builds and checks the score key's wiring pictures and printable case. Run `make hardware`."""
