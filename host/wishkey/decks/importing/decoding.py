"""From a file's bytes to its text.

The encoding follows from fixed rules. Libraries that guess by letter frequency take a short
Norwegian list for a Central European one.
"""

import codecs
import re

from wishkey.refusal import Refusal

_MARKS = (  # UTF-32's little-endian mark begins with UTF-16's, so it comes first
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LINE_END = re.compile("\r\r\n|\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a]")
_UTF8_LATIN_LETTER = re.compile(rb"\xc3[\x80-\xbf]")
_SAMPLE = 4096


def decode(data: bytes, file: str) -> str:
    """Return the text, with every kind of line end as a line feed."""
    encoding = _encoding(data)
    opening = data[:_SAMPLE].decode(encoding, "replace").rstrip("\0")
    if len(_CONTROL.findall(opening)) > 2 + len(opening) / 25:
        raise Refusal("deck_unknown_format", file=file)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        before = _LINE_END.sub("\n", data[: error.start].decode(encoding, "replace"))
        raise Refusal("deck_encoding", file=file, row=before.count("\n") + 1) from None
    # Joined files have marks in the middle; old programs pad with NULs and end with Ctrl-Z.
    return _LINE_END.sub("\n", text.replace("\ufeff", "").replace("\0", "").rstrip("\x1a"))


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    sample = data[:_SAMPLE].rstrip(b"\0")
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    # In UTF-16 every other byte of Latin text is NUL; in other scripts, that of each space.
    if abs(odd - even) > 1 + len(sample) / 30 and max(odd, even) > 4 * min(odd, even):
        return "utf-16-le" if odd > even else "utf-16-be"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        # A file that is partly UTF-8 would read as "LÃ¦re": better to name the row that is not.
        return "utf-8" if _UTF8_LATIN_LETTER.search(data) else "cp1252"
    return "utf-8"
