"""What several pages draw or do in the same way."""
