"""Scripts for the two secret choices of a round: giving and ranking."""

from scorekey.drawing.text import shorten
from scorekey.questions.steps import Menu, Offer, Pick, Step, Wheel
from scorekey.questions.words import Words
from shared_rules.ranking import slot_choices

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any

    from scorekey.questions.dialogue import Script
    from shared_rules import views

SEND = -1
LONGEST_LABEL = 6
SYMBOLS = {"purple": "▲", "orange": "♥", "pink": "✦", "green": "◆"}


def give(view: "views.Give", say: Words) -> "Script":
    hand, receivers, teaches = view["wishes"], view["receivers"], view["round"] == 1
    gifts = range(len(receivers))
    if teaches:
        yield say.notice("give_intro", round=view["round"], rounds=view["rounds"], count=len(hand))
        yield pick(view, "read", say("read"), list(range(len(hand))), say("hint_press"))
    given: dict[int, int] = {}  # cards, by gift
    while len(given) < len(receivers):
        gift = min([gift for gift in gifts if gift not in given])
        if teaches:
            is_first = receivers.index(receivers[gift]) == gift
            yield say.notice("give_next" if is_first else "give_again", name=receivers[gift])
        while (card := (yield _gift(view, say, gift, given))) < 0:
            gift = -1 - card
        given[gift] = card
    cards = [given[gift] for gift in gifts]
    labels = [shorten(name, LONGEST_LABEL) + ":" for name in view.get("labels", receivers)]
    yield from _review(view, say, cards, labels, [_title(view, say, gift) for gift in gifts])
    return {"do": "give", "cards": cards}


def _gift(view: "views.Give", say: Words, gift: int, given: dict[int, int]) -> Step:
    """Offer the free wishes, and then each other receiver who is waiting, as -1 - their gift."""
    parts: list[Step] = [pick(view, "", _title(view, say, gift), _free(view, list(given.values())))]
    offered = [view["receivers"][gift]]
    for other, name in enumerate(view["receivers"]):
        if other not in given and name not in offered:
            offered.append(name)
            parts.append(_someone_else(say, -1 - other, name))
    return Wheel(f"card{gift}", parts, say("hint_pick"))


def _someone_else(say: Words, answer: int, name: str) -> Step:
    return Offer(answer, lambda: say.notice("give_other", name=name))


def _title(view: "views.Give", say: Words, gift: int) -> str:
    name = view["receivers"][gift]
    return say("give_to" if view["receivers"].index(name) == gift else "give_more", name=name)


def rank(view: "views.Rank", say: Words) -> "Script":
    wishes = view["wishes"]
    if view.get("round", 1) == 1:
        yield say.notice("rank_intro", count=len(wishes))
    cards: list[int] = []  # from the most wanted down
    while len(cards) < len(wishes) - 1:
        title, free = say("rank_next" if cards else "rank_most"), _free(view, cards)
        cards.append((yield pick(view, f"card{len(cards)}", title, free, say("hint_pick"))))
    cards += _free(view, cards)
    choices = slot_choices(len(wishes), view["middle"])
    slots = choices[0]
    if len(choices) > 1:
        title, text, breaks = say("rank_middle"), wishes[cards[1]][0], view.get("breaks")
        each: list[Step] = [Pick("", title, [(one, text, f"{one[1]}★")], breaks) for one in choices]
        slots = yield Wheel("middle", each, say("hint_middle"))
    stars = slots[::-1]
    titles = [say("rank_slot", stars="★" * count) for count in stars]
    yield from _review(view, say, cards, [f"{count}★" for count in stars], titles)
    return {"do": "rank", "stars": [stars[cards.index(card)] for card in range(len(wishes))]}


def pick(view: "views.Wishes", name: str, title: str, cards: list[int], hint: str = "") -> Pick:
    """Offer some of a view's wishes, each with its category's symbol."""
    options = [option(card, view["wishes"][card]) for card in cards]
    step = Pick(name, title, options, view.get("breaks"))
    step.hint = hint
    return step


def option(answer: "Any", wish: "views.Wish | tuple[str]") -> "tuple[Any, str, str]":
    """Return a wish as an option of `Pick`. Words that are no wish get no symbol."""
    return answer, wish[0], SYMBOLS.get(wish[1] or "", "●") if len(wish) > 1 else ""


def _free(view: "views.Wishes", taken: list[int]) -> list[int]:
    return [card for card in range(len(view["wishes"])) if card not in taken]


def _review(
    view: "views.Wishes", say: Words, cards: list[int], labels: list[str], titles: list[str]
) -> "Generator[Step, Any, None]":
    """List the choices until they are sent. Pressing a row swaps its card, in `cards`."""
    wishes = view["wishes"]
    while True:
        rows = [(row, f"{labels[row]} {wishes[card][0]}") for row, card in enumerate(cards)]
        review = Menu("review", say("review"), [(SEND, say("send"))] + rows, view.get("breaks"))
        review.hint = say("hint_pick")
        row = yield review
        if row == SEND:
            return
        offered = [cards[row]] + _free(view, [cards[row]])
        card = yield pick(view, "swap", titles[row], offered, say("hint_pick"))
        if card in cards:
            cards[cards.index(card)] = cards[row]
        cards[row] = card
