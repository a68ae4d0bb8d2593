"""The page that everyone sees. It is drawn from the table's view alone, and holds no secret."""

from functools import partial
from typing import Any

from starlette.background import BackgroundTask
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket

from shared_rules.asks import SECRET
from shared_rules.deal import FEWEST_PLAYERS, MOST_PLAYERS, hand_size
from shared_rules.scoring import RING
from wishkey.catalogue import DEFAULT, Catalogue
from wishkey.decks.packs import builtin_deck, builtin_names, packs_in, themes_of
from wishkey.engine.awards import awards
from wishkey.engine.views import Phase, TableView
from wishkey.refusal import Refusal
from wishkey.room import Room
from wishkey.table import blank_cards, lobby
from wishkey.table.bot_seats import characters
from wishkey.table.dealing import top_up
from wishkey.table.floor import next_speaker
from wishkey.table.playing import prompt_of
from wishkey.table.seating import Kind, Seat
from wishkey.table.table import Table
from wishkey.ways import laptop_deals, ways_of
from wishkey.web.framework.pages import page, precompile_game, render, room_of
from wishkey.web.framework.stream import stream
from wishkey.web.parts.diary import Diary
from wishkey.web.setup.attached import attached
from wishkey.web.setup.paired import radio_trouble_at_table
from wishkey.web.table.game.remarks import confession, remark
from wishkey.web.table.narration import game_banner, lobby_banner
from wishkey.wish import Wish

_PAGES = {Kind.SIMULATED: "/key/", Kind.SCREEN: "/seat/"}
_LONG_GAME_TURNS = 16  # times that someone shares; each takes a minute or two


def _player(room: Room, number: int, seat: Seat) -> dict[str, Any]:
    """Return a seat as the page shows it."""
    table, holder = room.table, seat.holder
    view, dial, ask = table.view, room.counter(holder), prompt_of(table, holder).ask
    counter = view.totals[number] % RING if view else 0
    is_turning = view is None or (view.phase is Phase.SCORE and number in view.waiting_for)
    return {
        "number": number,
        "id": seat.id,
        "name": table.names[number],
        "typed_name": seat.typed_name or "",
        "kind": holder.kind,
        "is_bot": number in characters(table),  # and not only stood in for by one
        "ready": seat.ready,
        "present": room.is_present(holder),
        "is_asleep": room.is_asleep(holder),
        "is_paired": holder.id in table.household.pairings.by_id,
        # In a game, when a dial moves could hint at what its player is choosing.
        "lit": view is None and room.was_just_touched(holder),
        "stood_in_for": seat.away is not None,
        "large_text": seat.large_text,
        "speech": seat.speech,
        "has_blank": bool(seat.blank),
        "counter": dial if is_turning and dial is not None else counter,
        # Its private page, if that opens on this laptop, and what it asks that others must not see.
        "address": _PAGES[holder.kind] + holder.id if holder.kind in _PAGES else None,
        "secret": ask.name if SECRET in ask.marks else "",
    }


def _packs(table: Table) -> dict[str, bool]:
    """Return whether each pack is in play. The boxed deck comes first, with no name."""
    if table.household.shelf.only:
        return {}
    mix = table.household.shelf.mix
    return {"": mix.builtin} | {pack: pack in mix.packs for pack in packs_in(table.say.language)}


def _showcase(say: Catalogue) -> list[Wish]:
    """Return the wishes of the box that the first screen shows."""
    box = builtin_deck(say.language if say.language in builtin_names() else DEFAULT).wishes
    return [box[int(number) % len(box) - 1] for number in say("home.cards").split()]


def _lobby_context(table: Table) -> dict[str, Any]:
    seating = table.seating
    count = max(FEWEST_PLAYERS, len(seating.seats))
    is_long = count * seating.rules.rounds > _LONG_GAME_TURNS
    try:
        topped_up, too_few = top_up(table.household.shelf, seating, table.say.language), None
    except Refusal as refusal:
        topped_up, too_few = 0, table.say.explain(refusal)
    return {
        "showcase": _showcase(table.say),
        "rules": seating.rules,
        "fewer_rounds": _LONG_GAME_TURNS // count if is_long else None,
        "blanks": [bool(text) for text in seating.blanks],
        "packs": _packs(table),
        "own_decks": sum(deck.in_play for deck in table.household.shelf.own.listed()),
        "can_start": lobby.why_not_start(seating, table.absent) is None and not too_few,
        "is_pair": lobby.is_pair(table.household, seating),
        "has_room": len(seating.seats) < MOST_PLAYERS,
        "remembered": [person.name for person in table.free_names()],
        "topped_up": topped_up,
        "too_few": too_few,
    }


def _in_focus(table: Table, view: TableView) -> tuple[int, ...]:
    """Return the seats that the banner is about."""
    speaker = next_speaker(table) if view.speaker is None else view.speaker
    return view.waiting_for if speaker is None else (speaker,)


def context(connection: HTTPConnection) -> dict[str, Any]:
    room = room_of(connection)
    table, view = room.table, room.table.view
    rules = (view or table.seating).rules
    ways = ways_of(rules)
    shared: dict[str, Any] = {
        "view": view,
        "ways": ways,
        "deals": laptop_deals(rules),
        "names": table.names,
        "faces": table.faces,
        "players": [_player(room, number, seat) for number, seat in enumerate(table.seating.seats)],
        "banner": game_banner(table, view) if view else lobby_banner(table),
        "reveal": view and view.phase is Phase.REVEAL,
        "trouble": (trouble := table.trouble) and table.say.explain(trouble),
        "boards": attached(room),
        "radio_trouble": radio_trouble_at_table(room),
        "is_setting_up": bool(room.ports.lent),
        "resumed": table.resumed,
        "key_waits": bool(table.writing.keys_told),
        "has_spare": bool(room.spare_keys()),
        "phones": connection.app.state.phones,
        "watch_only": connection.app.state.watch_only,
    }
    if shared["watch_only"]:  # whatever the templates do, a watcher gets none of these
        shared |= {
            "players": [player | {"address": None} for player in shared["players"]],
            "trouble": trouble and table.say("refusal.not_saved"),
            "boards": [],
            "is_setting_up": False,
            "phones": {"addresses": []},
        }
    if view is None:
        return shared | _lobby_context(table)
    bots = characters(table)
    return shared | {
        "diaries": [Diary(view, seat) for seat in range(view.players)],
        "remark": remark(view, bots, themes_of, table.say),
        "confessions": {n: confession(bot, table.say) for n, bot in bots.items() if view.winners},
        "to_keep": blank_cards.to_keep(table.household.shelf, view) if view.winners else {},
        "others_to_share": len(view.round.seats) - len({gift.receiver for gift in view.round.gifts})
        > 1,
        "awards": awards(view, ways) if view.phase is Phase.END else [],
        "in_focus": _in_focus(table, view),
        "best_team_score": partial(table.household.history.best_team_score, view.id),
        "hand_size": hand_size(len(view.round.seats)),
        "reactions": table.reactions.on_show(room.now_ms()),
        "wants_rematch": table.wants_rematch,
    }


async def show(request: Request) -> Response:
    live_path = request.url.path.rstrip("/") + "/live"
    response = page(request, "table/page.html", live=live_path, **context(request))
    response.background = BackgroundTask(precompile_game)
    return response


async def live(socket: WebSocket) -> None:
    table = room_of(socket).table
    await stream(socket, lambda: render("table/body.html", table.say, **context(socket)))


async def reveal_again(request: Request) -> Response:
    table, asked = room_of(request).table, request.path_params
    view, digits = table.view, {str(number): number for number in range(MOST_PLAYERS)}
    index, seat = digits.get(asked["round"]), digits.get(asked["seat"])
    if not view or index not in range(len(view.rounds)) or seat not in range(view.players):
        raise Refusal("no_such_reveal")
    assert index is not None and seat is not None
    diary = Diary(view, seat, index)
    if not diary.givers:
        raise Refusal("no_such_reveal")
    title = table.say("menu.again", name=table.names[seat], number=index + 1)
    shown = {"title": title, "diary": diary, "names": table.names, "faces": table.faces}
    return page(request, "table/game/reveal_again.html", 200, **shown)


ROUTES: list[BaseRoute] = [
    Route("/", show),
    WebSocketRoute("/live", live),
    Route("/reveal/{round}/{seat}", reveal_again),
]
