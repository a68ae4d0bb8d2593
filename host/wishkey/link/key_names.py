"""The seats' names as keys are sent them: however a key cuts them short, no two read the same."""

from functools import lru_cache
from typing import NamedTuple

from scorekey.drawing.oled.size import LONGEST_NAME as IN_A_LINE
from scorekey.drawing.oled.size import size_of
from scorekey.drawing.text import shorten
from scorekey.questions.choosing import LONGEST_LABEL
from wishkey.key_text import name_for_key
from wishkey.names import shortened
from wishkey.wish import LONGEST_NAME

_SURE_TO_FIT = 4  # letters, however wide, in large text


class Names(NamedTuple):
    whole: list[str]  # but for those that begin alike
    labels: list[str]


@lru_cache(maxsize=32)
def key_names(names: tuple[str, ...]) -> Names:
    spelt = [name_for_key(name)[:LONGEST_NAME] for name in names]  # a stand-in may be longer
    for letters in range(IN_A_LINE, _SURE_TO_FIT - 1, -1):
        pairs = zip(spelt, shortened(spelt, letters), strict=True)
        whole = [name if short == shorten(name, letters) else short for name, short in pairs]
        if len({size_of(large=True).name(name).casefold() for name in whole}) == len(whole):
            break
    return Names(whole, shortened(spelt, LONGEST_LABEL))
