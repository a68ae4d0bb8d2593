"""The page that everyone sees, and the laptop's controls on it."""
