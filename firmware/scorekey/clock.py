"""Arithmetic on the board's millisecond ticks, which wrap after 2**30."""


def elapsed(now_ms: int, then_ms: int) -> int:
    return (now_ms - then_ms) & 0x3FFFFFFF
