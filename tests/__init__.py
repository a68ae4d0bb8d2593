"""A package, so that a library's stray `tests` folder cannot take its place."""
