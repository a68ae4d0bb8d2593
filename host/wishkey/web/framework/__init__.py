"""What every page is built on: the server, its origin check, rendering, and the live connection."""
