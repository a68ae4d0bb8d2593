"""The typefaces, and text broken into lines of them.

Source Sans Pro covers Latin, Greek and Cyrillic, and stands in for Fredoka One, which has only
some of Latin. Both have the SIL Open Font License. Text is drawn string by string and never handed
to ReportLab's paragraphs, which would read a player's "<b>" as markup.
"""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from importlib.resources import files

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from wishkey.printing.palette import INK

REGULAR = "SourceSansPro-Regular"
BOLD = "SourceSansPro-Semibold"
ROUNDED = "FredokaOne-Regular"
STAND_IN = "[?]"

_LEADING = 1.22
_SMALLEST = 2.5  # which only the longest wish on a crowded keepsake needs

for _name in (REGULAR, BOLD, ROUNDED):
    _package = "font_fredoka_one" if _name == ROUNDED else "font_source_sans_pro"
    pdfmetrics.registerFont(TTFont(_name, str(files(_package) / f"files/{_name}.ttf")))


@dataclass(frozen=True, slots=True)
class Style:
    size: float
    font: str = REGULAR
    colour: str = INK

    @property
    def leading(self) -> float:
        return self.size * _LEADING

    def width(self, text: str) -> float:
        return self.size * _width(text, self.font)

    def wrap(self, text: str, width: float) -> list[str]:
        """Break at spaces, and within a word only if it is wider than a line."""
        lines: list[str] = []
        for word in _words(text):
            if lines and self.width(f"{lines[-1]} {word}") <= width:
                lines[-1] += f" {word}"
            else:
                lines.extend(self._pieces(word, width))
        return lines

    def fitted(self, text: str, width: float, height: float) -> "Style":
        """Return this style, made as much smaller as the text needs to fit a box."""
        style = self
        while style.size > _SMALLEST:
            keeps_words = all(style.width(word) <= width for word in _words(text))
            is_small = style.size <= 0.65 * self.size  # from here, rather break a long word
            if (keeps_words or is_small) and len(style.wrap(text, width)) * style.leading <= height:
                break
            style = replace(style, size=style.size - 0.5)
        return style

    def _pieces(self, word: str, width: float) -> Iterator[str]:
        while len(word) > 1 and self.width(word) > width:
            end = 1
            while self.width(f"{word[: end + 1]}-") <= width:
                end += 1
            yield f"{word[:end]}-"
            word = word[end:]
        yield word


def _words(text: str) -> list[str]:
    """A no-break space, as French has before a colon, keeps two words on one line."""
    return [" ".join(word.split()) for word in text.split(" ") if word]


def font_for(text: str, wanted: str) -> str:
    return BOLD if wanted == ROUNDED and not _letters_of(ROUNDED).issuperset(text) else wanted


def printable(text: str) -> str:
    """Return the text with a visible stand-in for each letter that the typeface lacks."""
    return text if _letters().issuperset(text) else "".join(map(_printable_letter, text))


def unprintable_letters(text: str) -> list[str]:
    return [letter for letter in dict.fromkeys(text) if _printable_letter(letter) == STAND_IN]


def _printable_letter(letter: str) -> str:
    if letter in _letters():
        return letter
    if unicodedata.category(letter) == "Cf" or "\ufe00" <= letter <= "\ufe0f":
        return ""  # joiners and variation selectors have no shape of their own
    plainer = unicodedata.normalize("NFKC", letter)
    return plainer if _letters().issuperset(plainer) else STAND_IN


@lru_cache(maxsize=1024)  # fitting measures the same words at every size
def _width(text: str, font: str) -> float:
    return float(pdfmetrics.stringWidth(printable(text), font_for(text, font), 1))


@cache
def _letters() -> frozenset[str]:
    return _letters_of(REGULAR) & _letters_of(BOLD)


@cache
def _letters_of(font: str) -> frozenset[str]:
    glyphs = pdfmetrics.getFont(font).face.charToGlyph
    return frozenset(chr(code) for code, glyph in glyphs.items() if glyph)
