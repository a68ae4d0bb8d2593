"""Scripts that `remote.Remote` runs on a board, in MicroPython."""
