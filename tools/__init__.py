"""Programs for working on wishkey. None of them is in the wheel."""
