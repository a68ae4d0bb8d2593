"""From words and numbers to pixels."""
