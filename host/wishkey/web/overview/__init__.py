"""The page about several tables, for a projector: how far each is, and their common finale."""
