"""What a key on Wi-Fi does beyond a cabled one, with no I/O and no clock."""
