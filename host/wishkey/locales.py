"""Which languages the system asks for. The launcher uses this before anything is installed."""

import locale
import os
import re


def system_codes() -> list[str]:
    """Return the system's codes for its languages, the first choice first."""
    settings = [os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
    setting = next(filter(None, settings), None) or locale.setlocale(locale.LC_CTYPE)
    # Such as "nb_NO.UTF-8", "nn:nb:en", or on Windows "Norwegian Bokmål_Norway.1252".
    return [re.split(r"[^a-z]", choice)[0] for choice in setting.lower().split(":")]
