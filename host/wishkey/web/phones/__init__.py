"""The phones' own site, and joining."""
