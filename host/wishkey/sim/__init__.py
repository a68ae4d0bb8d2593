"""Keys without hardware: the firmware's own code in this process, or under real MicroPython."""
