"""Large letters as pixels, each as wide as it needs. An alphabet is loaded when it is first met."""

from scorekey.drawing.oled.font import code_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

_loaded: "dict[str, Any]" = {}


def block_of(code: int) -> str:
    """Name the module that has a letter. The western one begins with ASCII, each at its code."""
    if code < 0x100 or code >= 0x2000:
        return "western"
    return "latin" if code < 0x370 else "greek" if code < 0x400 else "cyrillic"


def widths(text: str) -> list[int]:
    """Return each letter's width in pixels, with the gap after it."""
    data, rare = _encoded(text)
    common = _block("western").WIDTHS
    return [common[byte] if byte < 0x80 else len(rare.pop()[0]) for byte in data]


def strips(text: str) -> tuple[bytes, bytes]:
    """Return a line of text as its upper and its lower page."""
    data, rare = _encoded(text)
    western, upper, lower = _block("western"), [], []
    starts, uppers, lowers = western.STARTS, western.UPPER, western.LOWER
    for byte in data:
        if byte < 0x80:
            left, right = starts[byte], starts[byte + 1]
            above, below = uppers[left:right], lowers[left:right]
        else:
            above, below = rare.pop()
        upper.append(above)
        lower.append(below)
    return b"".join(upper), b"".join(lower)


def _encoded(text: str) -> "tuple[Sequence[int], list[tuple[bytes, bytes]]]":
    """Return each letter's first byte, and the glyphs of those beyond ASCII, the last first."""
    data = text.encode("utf-8", "replace")
    if len(data) == len(text):
        return data, []
    rare = [_glyph(code_at(data, at)) for at in range(len(data) - 1, -1, -1) if data[at] >= 0xC0]
    return [byte for byte in data if byte & 0xC0 != 0x80], rare


def _glyph(code: int) -> tuple[bytes, bytes]:
    block = _block(block_of(code))
    at = block.LETTERS.find(chr(code)) if code else -1
    if at < 0:
        return strips("?")
    left, right = block.STARTS[at], block.STARTS[at + 1]
    return block.UPPER[left:right], block.LOWER[left:right]


def _block(name: str) -> "Any":
    if name not in _loaded:
        _loaded[name] = __import__("scorekey.drawing.oled.large." + name, None, None, ("LETTERS",))
    return _loaded[name]
