"""The RP2040 and RP2350, in the four Picos."""
