"""What touches the hardware: the dial, its switch, the screen and the USB line."""
