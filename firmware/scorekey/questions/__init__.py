"""What the key asks: the scripts, their kinds of step, and the dialogue that runs them."""
