"""The laptop's end of the wire. It does no I/O: a transport gives it bytes and the time."""
