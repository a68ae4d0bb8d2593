"""Making a board a key: `wishkey flash`."""
