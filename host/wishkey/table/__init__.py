"""The table: who sits where, who holds each seat, and the one path by which anything changes."""
