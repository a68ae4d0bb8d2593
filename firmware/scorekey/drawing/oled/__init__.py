"""The painter for the 128 x 64 monochrome screen, and its fonts."""
