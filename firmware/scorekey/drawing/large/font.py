"""Large letters as pixels, each as wide as it needs. An alphabet is loaded when it is first met."""

from scorekey.drawing.font import code_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_FIRST, _LAST = 0x20, 0x7E  # ASCII, with which the western block begins
_loaded: "dict[str, Any]" = {}


def block_of(code: int) -> str:
    """Name the module that has a letter."""
    if code < 0x100 or code >= 0x2000:
        return "western"
    return "latin" if code < 0x370 else "greek" if code < 0x400 else "cyrillic"


def widths(text: str) -> list[int]:
    """Return each letter's width in pixels, with the gap after it."""
    return [block.STARTS[at + 1] - block.STARTS[at] for block, at in _glyphs(text)]


def strips(text: str) -> tuple[bytes, bytes]:
    """Return a line of text as its upper and its lower page."""
    upper, lower = [], []
    for block, at in _glyphs(text):
        left, right = block.STARTS[at], block.STARTS[at + 1]
        upper.append(block.UPPER[left:right])
        lower.append(block.LOWER[left:right])
    return b"".join(upper), b"".join(lower)


def _glyphs(text: str) -> "list[tuple[Any, int]]":
    data, western = text.encode("utf-8", "replace"), _block("western")
    return [
        (western, byte - _FIRST) if _FIRST <= byte <= _LAST else _rare(data, at)
        for at, byte in enumerate(data)
        if byte & 0xC0 != 0x80
    ]


def _rare(data: bytes, at: int) -> "tuple[Any, int]":
    code = code_at(data, at) if data[at] >= 0xC0 else 0
    block = _block(block_of(code))
    try:
        return block, block.CODES.index(code)
    except ValueError:
        return _block("western"), ord("?") - _FIRST


def _block(name: str) -> "Any":
    if name not in _loaded:
        _loaded[name] = __import__("scorekey.drawing.large." + name, None, None, ("CODES",))
    return _loaded[name]
