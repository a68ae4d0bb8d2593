"""What every page stands on: the server, its guard, rendering, and the live connection."""
