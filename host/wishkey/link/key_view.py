"""A holder's place as a key gets it: only what its screen needs, in letters that its font has."""

from typing import Any

from wishkey.engine.views import SeatView
from wishkey.lettering import for_key
from wishkey.store.database import StorageRefusal
from wishkey.table import lobby
from wishkey.table.seating import Holder
from wishkey.table.table import Table
from wishkey.wish import CATEGORIES, LONGEST_NAME, LONGEST_WISH, Wish


def hello_view(table: Table, old_id: str, new_id: str) -> dict[str, Any]:
    """Return the view that gives an id to a key which has none, or which has another key's."""
    language = table.say.language
    return {"id": new_id, "was": old_id, "lang": language, "turn": "", "ask": "hello", "moves": []}


def key_view(table: Table, holder: Holder) -> dict[str, Any]:
    place = table.place(holder)
    # A stand-in may be longer than its letter, and the worst case must still fit one line.
    names = [for_key(name)[:LONGEST_NAME] for name in table.names]
    view: dict[str, Any] = {
        "id": holder.id,
        "lang": table.say.language,
        "turn": place.turn,
        "ask": place.ask,
        "moves": list(place.moves),
    }
    if place.view:
        return view | _in_game(place.ask, place.view, names)
    if place.seat is None:
        seats = zip(names, table.seating.seats, strict=True)
        kept_for = [name for name, seat in seats if seat.away == holder]
        return view | ({"says": {"name": kept_for[0]}} if kept_for else {})
    if place.ask == "name":
        return view | {"people": _people(table)}
    if place.ask == "zero":
        return view | {"name": names[place.seat]}
    return view | {"total": 0, "says": {"name": names[place.seat]}}


def _people(table: Table) -> list[list[int | str]]:
    try:
        free = lobby.free_names(table.db, table.seating)
    except StorageRefusal:  # this key's menu must not keep the other keys from their views
        return []
    return [[one.id, for_key(one.name)[:LONGEST_NAME]] for one in free]


def _in_game(ask: str, view: SeatView, names: list[str]) -> dict[str, Any]:
    table = view.table
    total, round_number = table.totals[view.seat], len(table.rounds)
    fields: dict[str, Any] = {"total": total}
    match ask:
        case "give":
            fields["wishes"] = [_wish(wish) for wish in view.hand]
            fields["receivers"] = [names[seat] for seat in view.receivers]
            fields |= {"round": round_number, "rounds": table.rules.rounds}
        case "rank":
            fields |= {"wishes": list(map(_wish, view.received)), "middle": table.rules.middle}
        case "speak":
            fields["wishes"] = []
            for wish, stars in table.round.shown[view.seat][-1:]:
                fields |= {"wishes": [_wish(wish)], "stars": stars}
        case "count":
            fields |= {"seat": view.seat, "stars": table.round.stars, "ties": table.rules.ties}
        case "tally":
            fields |= {"names": names, "stars": [stars or None for stars in table.round.stars]}
        case "listen" | "nudge" if table.speaker is not None:
            fields["says"] = {"name": names[table.speaker]}
        case "counted" | "result" | "won" | "won_together" | "placed":
            place = table.places[view.seat]
            fields["says"] = {"total": total, "round": round_number, "place": place}
    return fields


def _wish(wish: Wish) -> list[str | None]:
    category = wish.category if wish.category in CATEGORIES else None
    return [for_key(wish.text)[:LONGEST_WISH], category]
