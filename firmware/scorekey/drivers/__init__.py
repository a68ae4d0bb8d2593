"""What touches the hardware in the same way on every chip. The rest is in `chips/`."""
