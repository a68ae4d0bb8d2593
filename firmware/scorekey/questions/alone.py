"""What a key does by itself: the plain counter, and the menu behind a hold.

These scripts end in settings to change, not in moves.
"""

from scorekey.questions import steps
from scorekey.questions.counting import stars_menu
from scorekey.questions.words import Words
from shared_rules.deal import MOST_PLAYERS, PAIR
from shared_rules.scoring import points_under

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from scorekey.questions.dialogue import Script
    from shared_rules.views import View

LEAVE = "leave"  # not a setting: forget the table


def counter(say: Words, count: int) -> "Script":
    while True:
        yield steps.counter(count, say("counter_hint"))


def message(say: Words, name: str) -> "Script":
    yield say.notice(name)
    return {}


def menu(
    say: Words,
    settings: "dict[str, Any]",
    languages: dict[str, str],
    view: "View | None",
    leaves: bool,
    wifi_menu: "Callable[[], Script] | None" = None,
) -> "Script":
    size = "small" if settings["large"] else "large"
    items = ["back", "zero", "points", "language", size]
    if view:  # large text that was chosen in the lobby is also switched off there
        items = ["back"] + ([] if view.get("large") else [size]) + ([LEAVE] if leaves else [])
    if "sound" in settings:
        items.insert(len(items) - (LEAVE in items), "mute" if settings["sound"] else "unmute")
    items += ["wifi"] if wifi_menu else []
    item = yield steps.menu("menu", say("menu"), [(item, say("menu_" + item)) for item in items])
    if wifi_menu and item == "wifi":
        return (yield from wifi_menu())
    if item == "zero":
        sure = yield say.confirmation("zero_sure")
        return {"counter": 0} if sure else {}
    if item == "points":
        return (yield from _points(say, settings))
    if item == "language":
        rows = sorted(languages.items(), key=lambda row: (row[0] != settings["language"], row))
        return {"language": (yield steps.menu("language", say("menu_language"), rows))}
    if item == size:
        return {"large": not settings["large"]}
    if item in ("mute", "unmute"):
        return {"sound": item == "unmute"}
    return {LEAVE: True} if item == LEAVE else {}


def _points(say: Words, rules: "dict[str, Any]") -> "Script":
    counts = list(range(PAIR + 1, MOST_PLAYERS + 1)) + [PAIR]  # one click back from three
    players = yield steps.menu("players", say("points_players"), [(n, str(n)) for n in counts])
    stars = [(yield stars_menu(say("points_yours"), players))]
    while len(stars) < players:
        stars.append((yield stars_menu(say("points_theirs", number=len(stars) + 1), players)))
    points = points_under(rules, stars)
    yield say.notice("points_result", points=points[0], others=" ".join(map(str, points[1:])))
    return {}
