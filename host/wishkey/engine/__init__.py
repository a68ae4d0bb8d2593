"""The game, pure and synchronous: no clock, no I/O and no random source.

`moves.decide` turns a move into an event or a refusal, `moves.apply` folds an event into the
game, and `views` is the only way to look at it.
"""
