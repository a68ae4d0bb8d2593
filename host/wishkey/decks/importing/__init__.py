"""Reading a deck as people save or paste it. `reading` picks the format's own module."""
