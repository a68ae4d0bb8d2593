"""The page on which keys are set up, checked and updated while the table runs."""
