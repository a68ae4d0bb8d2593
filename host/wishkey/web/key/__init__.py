"""The key on screen."""
