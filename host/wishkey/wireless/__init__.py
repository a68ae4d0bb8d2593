"""The transport for keys on Wi-Fi: finding them, and carrying a link's lines in datagrams."""
