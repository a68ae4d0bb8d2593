"""How long a test waits for what must happen. Only a failing test waits it out."""

PATIENCE_S = 90
