"""Test whether pictures tell their wishes, on a reader who has not seen the decks.

`python -m tools.picture_quiz en` draws 40 seeded hands in build/quiz/, each with its five pictures
lettered and its five texts numbered in another order. The reader writes a line for each hand: the
letters of texts 1 to 5, as in `CAEBD`. `python -m tools.picture_quiz en FILE` marks those lines.
"""

import sys
from html import escape
from pathlib import Path
from random import Random

from tools.contact_sheets import picture_of
from tools.drivers.page_player import chromium
from wishkey.decks.packs import builtin_deck, builtin_names
from wishkey.wish import Wish

FOLDER = Path(__file__).parent.parent / "build" / "quiz"
HANDS, ON_A_SHEET, LETTERS = 40, 5, "ABCDE"
_STYLE = """div { display: flex; align-items: center; gap: 6px; margin: 8px; font: 18px sans-serif }
img { width: 150px }"""

Hand = tuple[list[Wish], list[Wish]]  # in the order of its pictures, and of its texts


def hands(language: str) -> list[Hand]:
    decks = [builtin_deck(name) for name in builtin_names() if name.startswith(language)]
    rng, size = Random(language), len(LETTERS)
    drawn = rng.sample([wish for deck in decks for wish in deck.wishes], HANDS * size)
    dealt = [drawn[at : at + size] for at in range(0, len(drawn), size)]
    return [(hand, rng.sample(hand, size)) for hand in dealt]


def _row(number: int, hand: Hand) -> str:
    pictures = (f"{sign}{picture_of(wish)}" for sign, wish in zip(LETTERS, hand[0], strict=True))
    texts = (f"<li>{escape(wish.text)}</li>" for wish in hand[1])
    return f"<div><h2>{number}</h2>{''.join(pictures)}<ol>{''.join(texts)}</ol></div>"


def draw(language: str) -> None:
    rows = [_row(*one) for one in enumerate(hands(language), start=1)]
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1500, "height": 800})
        for at in range(0, HANDS, ON_A_SHEET):
            page.set_content(f"<style>{_STYLE}</style>{''.join(rows[at : at + ON_A_SHEET])}")
            page.screenshot(path=FOLDER / f"{language}-{at // ON_A_SHEET + 1}.png", full_page=True)


def mark(language: str, answers: str) -> None:
    lines = Path(answers).read_text(encoding="utf-8").split()
    wrong = [
        [
            wish.text
            for wish, sign in zip(texts, line, strict=True)
            if shown[LETTERS.index(sign)] != wish
        ]
        for (shown, texts), line in zip(hands(language), lines, strict=True)
    ]
    print(f"{wrong.count([])} of {HANDS} hands were all right.", *filter(None, wrong), sep="\n")


if __name__ == "__main__":
    mark(*sys.argv[1:]) if sys.argv[2:] else draw(sys.argv[1])
