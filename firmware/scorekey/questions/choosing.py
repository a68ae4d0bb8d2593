"""Scripts for the two secret choices of a round: giving and ranking."""

from scorekey.drawing.text import shorten
from scorekey.questions import steps
from scorekey.questions.steps import NO_FACE, Step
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
    titles, faces = [_title(view, say, gift) for gift in gifts], list(map(say.face, receivers))
    yield from _review(view, say, cards, labels, titles, faces)
    return {"do": "give", "cards": cards}


def _gift(view: "views.Give", say: Words, gift: int, given: dict[int, int]) -> Step:
    """Offer the free wishes, and then each other receiver who is waiting, as -1 - their gift."""
    offered, free = [view["receivers"][gift]], _free(view, list(given.values()))
    parts = [pick(view, "", _title(view, say, gift), free, "", say.face(offered[0]))]
    for other, name in enumerate(view["receivers"]):
        if other not in given and name not in offered:
            offered.append(name)
            parts.append(_someone_else(say, -1 - other, name))
    return steps.wheel(f"card{gift}", parts, say("hint_pick"))


def _someone_else(say: Words, answer: int, name: str) -> Step:
    return steps.offer(answer, lambda: say.notice("give_other", name=name))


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
        title, wish, breaks = say("rank_middle"), wishes[cards[1]], view.get("breaks")
        each = [steps.cards("", title, [(one, wish)], breaks, NO_FACE, one[1]) for one in choices]
        slots = yield steps.wheel("middle", each, say("hint_middle"))
    stars = slots[::-1]
    titles = [say("rank_slot", stars="★" * count) for count in stars]
    yield from _review(view, say, cards, [f"{count}★" for count in stars], titles, None)
    return {"do": "rank", "stars": [stars[cards.index(card)] for card in range(len(wishes))]}


def pick(
    view: "views.Wishes",
    name: str,
    title: str,
    cards: list[int],
    hint: str = "",
    face: "views.Face" = NO_FACE,
) -> Step:
    """Offer some of a view's wishes."""
    options = [(card, view["wishes"][card]) for card in cards]
    step = steps.cards(name, title, options, view.get("breaks"), face)
    step.hint = hint
    return step


def _free(view: "views.Wishes", taken: list[int]) -> list[int]:
    return [card for card in range(len(view["wishes"])) if card not in taken]


def _review(
    view: "views.Wishes",
    say: Words,
    cards: list[int],
    labels: list[str],
    titles: list[str],
    faces: "list[views.Face] | None",
) -> "Generator[Step, Any, None]":
    """List the choices until they are sent. Pressing a row swaps its card, in `cards`."""
    wishes = view["wishes"]
    while True:
        rows: list[tuple[Any, ...]] = [(SEND, say("send"))]
        for row, card in enumerate(cards):
            rows.append((row, f"{labels[row]} {wishes[card][0]}") + tuple(wishes[card][1:]))
        review = steps.menu("review", say("review"), rows, view.get("breaks"))
        review.hint = say("hint_pick")
        row = yield review
        if row == SEND:
            return
        offered = [cards[row]] + _free(view, [cards[row]])
        face = faces[row] if faces else NO_FACE
        card = yield pick(view, "swap", titles[row], offered, say("hint_pick"), face)
        if card in cards:
            cards[cards.index(card)] = cards[row]
        cards[row] = card
