"""The transport for cabled keys: finding serial ports, and carrying a link's bytes over them."""
