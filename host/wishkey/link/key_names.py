"""The seats' names as keys are sent them: however a key cuts them short, no two read the same."""

from dataclasses import dataclass
from functools import lru_cache

from scorekey.drawing.text import shorten
from scorekey.questions.choosing import LONGEST_LABEL
from scorekey.questions.words import LONGEST_NAME as IN_A_LINE
from wishkey.lettering import name_for_key
from wishkey.names import shortened
from wishkey.wish import LONGEST_NAME


@dataclass(frozen=True)
class Names:
    whole: list[str]  # but for those that begin alike
    labels: list[str]


@lru_cache(maxsize=4)
def key_names(names: tuple[str, ...]) -> Names:
    spelt = [name_for_key(name)[:LONGEST_NAME] for name in names]  # a stand-in may be longer
    pairs = zip(spelt, shortened(spelt, IN_A_LINE), strict=True)
    whole = [name if short == shorten(name, IN_A_LINE) else short for name, short in pairs]
    return Names(whole, shortened(spelt, LONGEST_LABEL))
