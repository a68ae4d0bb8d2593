"""A holder's prompt as a key gets it: only what its screen needs, in letters that its font has."""

from __future__ import annotations

import json
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from shared_rules import asks, pictures, wire
from shared_rules.house_rules import HOUSE_RULES
from wishkey.catalogue import Catalogue
from wishkey.engine.views import Phase, SeatView
from wishkey.engine.way import Choice
from wishkey.key_text import for_key, name_for_key, word_breaks
from wishkey.link.key_names import key_names
from wishkey.link.key_pictures import key_face, wish_picture
from wishkey.names import shortened
from wishkey.pictures.faces import FACES, TABLES
from wishkey.store.errors import StorageRefusal
from wishkey.store.people import Person
from wishkey.table.playing import Prompt, prompt_of
from wishkey.table.seating import Holder
from wishkey.table.table import Table
from wishkey.ways import ways_of
from wishkey.wish import CATEGORIES, LONGEST_NAME, LONGEST_WISH, Wish

if TYPE_CHECKING:
    from shared_rules import views

_ADDED_LATER = 160  # bytes: the label, a refusal, `large`, and the line's own mark and check


class _Spelling(NamedTuple):
    """How one key is sent the seats' names, and a wish."""

    names: list[str]
    labels: list[str]
    wish: Callable[[Wish], views.Wish]


def hello_view(table: Table, old_id: str, new_id: str) -> views.View:
    """Return the view that gives an id to a key which has none, or which has another key's."""
    language, ask = table.say.language, asks.brought_up_by({"@nameless"}).name
    return {"id": new_id, "was": old_id, "lang": language, "turn": "", "ask": ask, "moves": []}


def key_view(table: Table, holder: Holder, knows: Collection[str] | None = None) -> views.View:
    prompt, say = prompt_of(table, holder, knows), table.say_to(holder)
    pictured = _pictured(table, holder, prompt) if pictures.WORD in (knows or ()) else None
    view = pictured or _asked(table, holder, prompt, _wish)
    view = _with_breaks(view, _other_languages(prompt, say))
    if table.title and prompt.seat is not None and prompt.view is None:
        view = _with_table(view, table.title, say, knows)
    if prompt.seat is not None and table.seating.seats[prompt.seat].large_text:
        view["large"] = True
    return view


def _pictured(table: Table, holder: Holder, prompt: Prompt) -> views.View | None:
    """Return the view with its pictures, and the faces of whom it names, if the line has room."""
    view: Any = _asked(table, holder, prompt, _pictured_wish)
    names = key_names(tuple(table.names_in(table.say_to(holder)))).whole
    worn = dict(zip(names, table.faces, strict=True))
    named = [one.get("name") for one in (view, view.get("says", {}), view.get("news", {}))]
    named += view.get("receivers", []) + view.get("names", [])
    if view.get("people"):
        remembered = {one.id: one.face for one in _free_names(table)}
        worn = {name: remembered.get(person) or "" for person, name in view["people"]}
        named = [*worn]
    named = [name for name in dict.fromkeys(named) if worn.get(name) in FACES]
    if named:
        view["faces"] = {name: key_face(worn[name]) for name in named[: pictures.MOST_FACES]}
    return view if _size(view) <= wire.LONGEST_LINE - _ADDED_LATER else None


def _with_table(
    view: views.View, title: str, say: Catalogue, knows: Collection[str] | None
) -> views.View:
    """Tell a key its table. One from before there were several greets it in its player's place."""
    label = f"{TABLES[title][1]} {for_key(say(f'tables.{title}'))}"
    is_new = knows is None or "audience" in knows
    if view["ask"] == "zero":
        return cast("views.Zero", {**view, "table" if is_new else "name": label})
    return view if is_new or "says" not in view else {**view, "says": {"name": label}}


def _other_languages(prompt: Prompt, say: Catalogue) -> dict[str, str]:
    """Return, by their texts, the languages of the wishes that have no wording in the key's."""
    if (seat := prompt.view) is None:
        return {}
    wishes = [*seat.hand, *seat.received, *(seat.choice.options if seat.choice else ())]
    wishes += [wish for shown in seat.table.round.shown for wish, _ in shown]
    worded = (say.worded(one) for one in wishes if isinstance(one, Wish))
    return {_wish(w)[0]: w.language for w in worded if w.language and w.language != say.language}


def _with_breaks(view: views.View, languages: dict[str, str]) -> views.View:
    """Add where long words may be hyphenated, for as many of them as the line has room for.

    The key may have large text by its own setting, so these are always sent.
    """
    shown = cast("views.Listen", view)
    wishes = shown.get("wishes", []) + [wish for _, wish in shown.get("earned", [])]
    options = cast("views.Choose", view).get("options", [])
    breaks: dict[str, list[int]] = {}
    for text in (one[0] for one in (*wishes, *options)):
        breaks |= word_breaks([text], languages.get(text, view["lang"]))
    while breaks and _size({**view, "breaks": breaks}) > wire.LONGEST_LINE - _ADDED_LATER:
        breaks.popitem()
    return {**view, "breaks": breaks} if breaks else view


def _size(view: views.View) -> int:
    return len(json.dumps(view, ensure_ascii=False, separators=(",", ":")).encode())


def _asked(
    table: Table, holder: Holder, prompt: Prompt, wish: Callable[[Wish], views.Wish]
) -> views.View:
    ask, say = prompt.ask, table.say_to(holder)
    spell = _Spelling(*key_names(tuple(table.names_in(say))), lambda one: wish(say.worded(one)))
    view: views.View = {
        "id": holder.id,
        "lang": say.language,
        "turn": prompt.turn,
        "ask": ask.name,
        "moves": list(prompt.moves),
    }
    if prompt.view:
        view = _in_game(view, ask, prompt.view, spell)
        if prompt.missed:
            view = _with_news(view, prompt.missed, spell)
        if ask.press == "rematch" and table.before_podium:
            view["finale"] = True
        if prompt.view.choice:
            view = _choice(view, prompt.view.choice, spell, say)
        return _floor(view, prompt, spell) if ask.name == "floor" else view
    if ask.name == "name":
        return _name_view(view, table)
    if prompt.seat is None:
        kept = table.seating.kept_for(holder)
        return view if kept is None else {**view, "says": {"name": spell.names[kept]}}
    if ask.name == "zero":
        return cast("views.Zero", {**view, "name": spell.names[prompt.seat]})
    return {**view, "total": 0, "says": {"name": spell.names[prompt.seat]}}


def _free_names(table: Table) -> list[Person]:
    try:
        return table.free_names()
    except StorageRefusal:  # this key's menu must not keep the other keys from their views
        return []


def _name_view(view: views.View, table: Table) -> views.Name:
    free = _free_names(table)
    names = shortened([name_for_key(one.name) for one in free], LONGEST_NAME)
    return {**view, "people": [(one.id, name) for one, name in zip(free, names, strict=True)]}


def _in_game(view: views.View, ask: asks.Ask, seat: SeatView, spell: _Spelling) -> views.View:
    table = seat.table
    view["total"] = total = table.totals[seat.seat]
    if "says" in ask.fields.split() and table.speaker is not None:
        view["says"] = {"name": spell.names[table.speaker]}
    elif "says" in ask.fields.split():
        view["says"] = {
            "total": total,
            "round": len(table.rounds),
            "place": table.places[seat.seat],
        }
    if ask.name in _FIELDS:
        view = _FIELDS[ask.name](view, seat, spell)
    more = {one.name: vars(table.rules)[one.name] for one in HOUSE_RULES if one.ask == ask.name}
    for way in ways_of(table.rules):
        more |= way.key_fields(seat, ask.name, spell.names)
    return cast("views.View", {**view, **more})


def _with_news(view: views.View, missed: SeatView, spell: _Spelling) -> views.View:
    told = cast("views.Reveal", _in_game(view.copy(), asks.named("reveal"), missed, spell))
    news: views.News = {"name": told["says"]["name"], "stars": [one.stars for one in missed.earned]}
    if "was_right" in told:
        news["was_right"] = told["was_right"]
    return {**view, "news": news} if news["stars"] or "was_right" in news else view


def _give(view: views.View, seat: SeatView, spell: _Spelling) -> views.Give:
    return {
        **view,
        "wishes": list(map(spell.wish, seat.hand)),
        "receivers": [spell.names[receiver] for receiver in seat.receivers],
        "labels": [spell.labels[receiver] for receiver in seat.receivers],
        "round": len(seat.table.rounds),
        "rounds": seat.table.rules.rounds,
    }


def _rank(view: views.View, seat: SeatView, spell: _Spelling) -> views.Rank:
    return {
        **view,
        "wishes": list(map(spell.wish, seat.received)),
        "middle": seat.table.rules.middle,
        "round": len(seat.table.rounds),
    }


def _floor(view: views.View, prompt: Prompt, spell: _Spelling) -> views.Floor:
    assert prompt.seat is not None
    up = prompt.seat if prompt.next_speaker is None else prompt.next_speaker
    return {**view, "says": {"name": spell.names[up]}, "is_next": up == prompt.seat}


def _speak(view: views.View, seat: SeatView, spell: _Spelling) -> views.Speak:
    speak = cast("views.Speak", {**view, "wishes": []})
    for wish, stars in seat.table.round.shown[seat.seat][-1:]:
        speak["wishes"], speak["stars"] = [spell.wish(wish)], stars
    return speak


def _choice(view: views.View, choice: Choice, spell: _Spelling, say: Catalogue) -> views.View:
    options = [
        spell.wish(one) if isinstance(one, Wish) else (for_key(say(one)),) for one in choice.options
    ]
    if view["ask"] == choice.move:  # an ask of its own, from before there was `choose`
        return cast("views.View", {**view, "wishes": options})
    if view["ask"] != "choose":
        return view
    words = say.section(f"choose.{choice.move}")
    choose: views.Choose = {
        **view,
        "says": {"name": spell.names[choice.about]},
        "title": words["key_title"],
        "heading": words["key_heading"],
        "options": options,
        "do": choice.move,
        "fact": choice.fact,
    }
    return choose


def _listen(view: views.View, seat: SeatView, spell: _Spelling) -> views.Listen:
    table, listen = seat.table, cast("views.Listen", view)
    assert table.speaker is not None
    if table.phase is Phase.SHARE:
        for wish, stars in table.round.shown[table.speaker][-1:]:
            listen["wishes"], listen["stars"] = [spell.wish(wish)], stars
    if seat.earned:
        listen["earned"] = [(gift.stars, spell.wish(gift.wish)) for gift in seat.earned]
    return listen


def _count(view: views.View, seat: SeatView, spell: _Spelling) -> views.Count:
    round_ = seat.table.round
    stars = [round_.stars[one] for one in round_.seats]
    return {**view, "seat": round_.seats.index(seat.seat), "stars": stars}


_FIELDS: dict[str, Callable[[views.View, SeatView, _Spelling], views.View]] = {
    "give": _give,
    "rank": _rank,
    "speak": _speak,
    "listen": _listen,
    "reveal": _listen,
    "count": _count,
}


def _wish(wish: Wish) -> views.Wish:
    category = wish.category if wish.category in CATEGORIES else None
    return for_key(wish.text)[:LONGEST_WISH], category


def _pictured_wish(wish: Wish) -> views.Wish:
    text, category, *_ = _wish(wish)
    return text, category, wish_picture(wish, category)
