"""The host's desk: a covered page of the laptop's, with what nobody else has seen yet."""
