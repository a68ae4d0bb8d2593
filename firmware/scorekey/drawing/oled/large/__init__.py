"""Large text. Nothing imports this until a key shows some, so until then it takes no heap."""
