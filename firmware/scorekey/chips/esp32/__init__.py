"""The ESP32-S3. Written from MicroPython's source: it has run only on stand-ins."""
