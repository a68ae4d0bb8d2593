"""Scripts in which a player counts: zeroing the key, turning it by points, entering stars."""

from scorekey.drawing.text import shorten
from scorekey.questions import steps
from scorekey.questions.steps import HELD, Step
from scorekey.questions.words import Words
from shared_rules.deal import PAIR
from shared_rules.ranking import star_range
from shared_rules.scoring import RING, points_under

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from scorekey.questions.dialogue import Script
    from shared_rules import views

CONFIRM = -1


def zero(view: "views.Zero", say: Words, counter: int) -> "Script":
    if "table" in view:
        yield say.notice("table", table=view["table"], name=view["table"])
    title, face = say("zero_title", name=view["name"]), say.face(view["name"])
    while True:
        ring = steps.ring("zero", title, (say("zero_turn"), say("zero_press")), counter, 0, face)
        ring.takes_hold = "back" in view["moves"]
        answer = yield ring
        if answer == HELD:
            return {"do": "back"}
        if answer == 0:
            return {"do": "ready"}
        counter = answer
        yield say.notice("zero_wrong")


def count(view: "views.Count", say: Words) -> "Script":
    points = points_under(view, view["stars"])[view["seat"]]
    start = counter = view["total"] % RING
    target = (start + points) % RING
    title = say("count_title", stars=view["stars"][view["seat"]])
    if len(view["stars"]) == PAIR:
        title = say("count_together", stars=sum(view["stars"]))
    texts = say("count_turn", points=points), say("count_press", points=points)
    while True:
        counter = yield steps.ring("count", title, texts, counter, target)
        if counter == target:
            return {"do": "count", "points": points}
        yield say.notice("count_wrong", start=start, points=points, target=target)


def tally(view: "views.Tally", say: Words) -> "Script":
    names, entered = view["names"], view["stars"]
    seats = list(range(len(names)))
    # Whoever is still missing comes first, so that press, turn, press is all it takes.
    seats = [s for s in seats if entered[s] is None] + [s for s in seats if entered[s] is not None]
    texts = [f"{shorten(name, 14)}: {stars or '?'} ★" for name, stars in zip(names, entered)]
    rows: list[tuple[Any, ...]] = [(s, texts[s]) + tuple(say.face(names[s])) for s in seats]
    title = "tally_who"
    if "confirm" in view["moves"]:
        title, rows = "tally_check", [(CONFIRM, say("tally_confirm"))] + rows
    elif None not in entered:
        yield say.notice("tally_impossible")
    seat = yield steps.menu("whose", say(title), rows)
    if seat == CONFIRM:
        return {"do": "confirm"}
    entry = stars_menu(say("tally_stars", name=names[seat]), len(names))
    entry.lasts = True  # others are entering stars too
    return {"do": "enter", "whose": seat, "stars": (yield entry)}


def stars_menu(title: str, players: int) -> Step:
    fewest, most = star_range(players)
    return steps.menu("stars", title, [(stars, f"{stars} ★") for stars in range(fewest, most + 1)])
