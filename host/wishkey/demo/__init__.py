"""A whole game in which bots play by turning keys."""
