"""The score key's firmware. `scorekey.dial.Dial` is public; the rest is internal."""
