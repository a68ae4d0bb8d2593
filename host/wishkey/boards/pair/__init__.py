"""Pairing keys for Wi-Fi: `wishkey pair`."""
