"""From a file's bytes to its text."""

import re
from contextlib import suppress

from wishkey.decks.deck import MOST_BYTES
from wishkey.decks.importing.draft import Draft
from wishkey.refusal import Refusal

# With any other 8-bit encoding among these, some short Western lists are taken for it.
_DETECTED = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_SELF_EVIDENT = ("utf-8", "utf-8-sig", "utf-16", "utf-32")
_OFFERED = ("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1257", "mac-roman", "cp850")
_GARBLED = re.compile(r"[^\0-\x7f]{2}")  # as "LÃ¦re", in a file that is partly UTF-8


def decode(data: bytes, draft: Draft) -> tuple[str, str, list[str]]:
    """Return the text with line feeds as line ends, its encoding, and those to offer instead."""
    import chardet  # slow to import

    sample = data.rstrip(b"\0\x1a")  # old programs pad with NULs and end with Ctrl-Z
    found = chardet.detect(
        sample, include_encodings=_DETECTED, max_bytes=MOST_BYTES, compat_names=False
    )["encoding"]
    encoding, fitting = draft.choices.get("encoding", [found or "utf-8"])[-1].lower(), []
    for name in dict.fromkeys([*_OFFERED, encoding]):
        with suppress(LookupError, ValueError):
            data.decode(name)
            fitting.append(name)
    if encoding not in fitting:
        if not found:
            raise Refusal("deck_unknown_format", file=draft.file)
        draft.fault("encoding", None, encoding, choices=", ".join(fitting))
        encoding = fitting[0]  # cp850 reads any bytes
    text = data.decode(encoding).replace("\ufeff", "").replace("\0", "")  # joined files keep BOMs
    return "\n".join(text.rstrip("\x1a").replace("\r\r\n", "\n").splitlines()), encoding, fitting


def ask_encoding(encoding: str, offered: list[str], draft: Draft) -> None:
    """Offer other encodings, quoting a text whose letters would show a wrong one."""
    if encoding in _SELF_EVIDENT and "encoding" not in draft.choices:
        return
    texts = [(one.row, text) for one in draft.entries for text in (one.text, one.category) if text]
    odd = [one for one in texts if not one[1].isascii()]
    shown = next((one for one in odd if _GARBLED.search(one[1])), odd[0] if odd else None)
    if shown or "encoding" in draft.choices:
        draft.choose("encoding", dict.fromkeys(offered, ""), [encoding], shown)
