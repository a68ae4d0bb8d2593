"""The laptop's end of the wire. Only `serial_port` does I/O; the rest is given bytes and time."""
