"""Scripts for the two secret choices of a round: giving and ranking."""

from scorekey.drawing.text import shorten
from scorekey.questions.steps import Menu, Pick
from scorekey.questions.words import Words
from shared_rules.ranking import slot_choices

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any

    from scorekey.questions.dialogue import Script
    from scorekey.questions.steps import Step
    from shared_rules import views

SEND = -1
LONGEST_LABEL = 6
SYMBOLS = {"purple": "▲", "orange": "♥", "pink": "✦", "green": "◆"}


def give(view: "views.Give", say: Words) -> "Script":
    hand, receivers = view["wishes"], view["receivers"]
    yield say.notice("give_intro", round=view["round"], rounds=view["rounds"], count=len(hand))
    yield Pick("read", say("read"), options(hand, list(range(len(hand)))))
    titles = [say("give_to", name=name) for name in receivers]
    cards: list[int] = []
    for gift, name in enumerate(receivers):
        again = gift > 0 and name == receivers[gift - 1]
        yield say.notice("give_again" if again else "give_next", name=name)
        cards.append((yield _pick(f"card{gift}", titles[gift], hand, cards)))
    labels = [shorten(name, LONGEST_LABEL) + ":" for name in view.get("labels", receivers)]
    yield from _review(say, hand, cards, labels, titles)
    return {"do": "give", "cards": cards}


def rank(view: "views.Rank", say: Words) -> "Script":
    wishes = view["wishes"]
    yield say.notice("rank_intro", count=len(wishes))
    cards: list[int] = []  # from the most wanted down
    while len(cards) < len(wishes) - 1:
        title = say("rank_next" if cards else "rank_most")
        cards.append((yield _pick(f"card{len(cards)}", title, wishes, cards)))
    cards += [card for card in range(len(wishes)) if card not in cards]
    choices = slot_choices(len(wishes), view["middle"])
    slots = choices[0]
    if len(choices) > 1:
        name = shorten(wishes[cards[1]][0], 63)
        rows = [(choice, f"{'★' * choice[1]} {name}") for choice in choices]
        slots = yield Menu("middle", say("rank_middle"), rows)
    stars = slots[::-1]
    titles = [say("rank_slot", stars="★" * count) for count in stars]
    yield from _review(say, wishes, cards, [f"{count}★" for count in stars], titles)
    return {"do": "rank", "stars": [stars[cards.index(card)] for card in range(len(wishes))]}


def options(wishes: "list[views.Wish]", cards: list[int]) -> "list[tuple[Any, str, str]]":
    """Return some of the wishes as a Pick's options, each with its category's symbol."""
    return [
        (card, wishes[card][0], SYMBOLS.get(wishes[card][1] or "", "●") + " ") for card in cards
    ]


def _pick(name: str, title: str, wishes: "list[views.Wish]", taken: list[int]) -> Pick:
    free = [card for card in range(len(wishes)) if card not in taken]
    return Pick(name, title, options(wishes, free))


def _review(
    say: Words, wishes: "list[views.Wish]", cards: list[int], labels: list[str], titles: list[str]
) -> "Generator[Step, Any, None]":
    """List the choices until they are sent. Pressing a row swaps its card, in `cards`."""
    while True:
        rows = [(row, f"{labels[row]} {wishes[card][0]}") for row, card in enumerate(cards)]
        row = yield Menu("review", say("review"), [(SEND, say("send"))] + rows)
        if row == SEND:
            return
        others = [card for card in range(len(wishes)) if card != cards[row]]
        card = yield Pick("swap", titles[row], options(wishes, [cards[row]] + others))
        if card in cards:
            cards[cards.index(card)] = cards[row]
        cards[row] = card
