"""A seat's touch page."""
