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
_LINE_ENDS = ("\r\r\n", "\r\n", "\r", "\x0b", "\x0c", "\x85", "\u2028", "\u2029")
_BINARY = re.compile(r"[\x00-\x08]")
_UTF8_LATIN_LETTER = re.compile(rb"\xc3[\x80-\xbf]")
_SAMPLE = 4096


def decode(data: bytes, file: str) -> str:
    """Return the text, with every kind of line end as a line feed."""
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        before = _with_line_feeds(data[: error.start].decode(encoding, "replace"))
        if _BINARY.search(data[:_SAMPLE].decode(encoding, "replace")):
            raise Refusal("deck_unknown_format", file=file) from None
        raise Refusal("deck_encoding", file=file, row=before.count("\n") + 1) from None
    text = text.rstrip("\0\x1a")  # padding, and the end-of-file mark of old editors
    if _BINARY.search(text):
        raise Refusal("deck_unknown_format", file=file)
    return _with_line_feeds(text.replace("\ufeff", ""))


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    sample = data[:_SAMPLE].rstrip(b"\0")
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if odd > 4 * even:
        return "utf-16-le"
    if even > 4 * odd:
        return "utf-16-be"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        # A file that is partly UTF-8 would read as "LÃ¦re": better to name the row that is not.
        return "utf-8" if _UTF8_LATIN_LETTER.search(data) else "cp1252"
    return "utf-8"


def _with_line_feeds(text: str) -> str:
    for line_end in _LINE_ENDS:
        text = text.replace(line_end, "\n")
    return text
