"""The page that everyone sees. It is drawn from the table's view alone, and holds no secret."""

from collections.abc import Callable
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
from wishkey.catalogue import Catalogue
from wishkey.decks.packs import box_in, packs_in, themes_of
from wishkey.engine.awards import awards
from wishkey.engine.views import Phase, TableView
from wishkey.refusal import Refusal
from wishkey.room import Room
from wishkey.table import audience, blank_cards, gathering, hosting, lobby, regrouping
from wishkey.table.bot_seats import characters
from wishkey.table.dealing import top_up
from wishkey.table.floor import next_speaker
from wishkey.table.playing import prompt_of
from wishkey.table.seating import Kind, Seat
from wishkey.table.table import Table
from wishkey.table.tables import MOST_TABLES
from wishkey.ways import laptop_deals, ways_of
from wishkey.web.framework.pages import page, precompile_game, render, room_of
from wishkey.web.framework.stream import stream
from wishkey.web.parts.diary import Diary
from wishkey.web.setup.attached import attached
from wishkey.web.setup.paired import radio_trouble_at_table
from wishkey.web.table.game.remarks import confession, remark
from wishkey.web.table.narration import game_banner, lobby_banner
from wishkey.wish import Wish

BASES = ("", "/table/{table}")

_PAGES = {Kind.SIMULATED: "/key/", Kind.SCREEN: "/seat/", Kind.TABLET: "/seat/"}
_SHOWCASE = ("box-083", "box-152", "box-249")
_LONG_GAME_TURNS = 16  # times that someone shares; each takes a minute or two


def player(room: Room, table: Table, number: int, seat: Seat) -> dict[str, Any]:
    """Return a seat as the page shows it."""
    holder = seat.holder
    view, dial, ask = table.view, room.counter(holder), prompt_of(table, holder).ask
    counter = view.totals[number] % RING if view else 0
    say = table.household.say_in(seat.reads)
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
        "sits_out": seat.sits_out,
        "name_waits": bool(seat.proposed_name),
        "large_text": seat.large_text,
        "speech": seat.speech,
        "language": seat.reads,
        "say": say,  # for what only this player reads
        "own_name": seat.typed_name or table.names_in(say)[number],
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
    box = {wish.id: wish for wish in box_in(say.language).wishes}
    return [box[one] for one in _SHOWCASE if one in box]


def lobby_context(table: Table) -> dict[str, Any]:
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
        "packs_dealt": table.household.shelf.mix.read_in(table.say.language, *seating.readers),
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


def table_of(connection: HTTPConnection) -> Table:
    """Return the table that an address names. One that names none is for a table that is alone."""
    tables = room_of(connection).tables
    if "table" not in connection.path_params and tables.are_several:
        raise Refusal("no_such_table")
    return tables.numbered(connection.path_params.get("table", 1))


def room_context(connection: HTTPConnection, tables: list[Table]) -> dict[str, Any]:
    """Return what a page about some of the tables shows of the room. A watcher gets none of it."""
    room, state = room_of(connection), connection.app.state
    trouble = next(filter(None, (table.trouble for table in tables)), None)
    say, settings = room.household.say, room.household.settings
    public = {"settings": settings, "watch_only": state.watch_only}
    if state.watch_only:
        return public | {
            "trouble": trouble and say("refusal.not_saved"),
            "boards": [],
            "is_setting_up": False,
            "phones": {"addresses": []},
        }
    seats = [(table, seat) for table in tables for seat in table.seating.seats]
    latecomers = [(table, one) for table in tables for one in audience.latecomers(table)]
    unseated = [one for table in tables for one in audience.waiting(table) if not one.is_admitted]
    people = len(unseated) + sum(not seat.is_a_bots for _, seat in seats)
    return public | {
        "trouble": trouble and say.explain(trouble),
        "boards": attached(room),
        "radio_trouble": next(
            filter(None, (radio_trouble_at_table(room, one) for one in tables)), None
        ),
        "is_setting_up": bool(room.ports.lent),
        "has_spare": bool(room.spare_keys()),
        "phones": state.phones,
        # What waits for a host in charge is only counted, since this page may be on a projector.
        "latecomers": [] if settings.hosted else latecomers,
        "for_host": sum(len(hosting.unanswered(*one)) for one in seats)
        + len(latecomers) * settings.hosted,
        "unseated": len(unseated) - len(latecomers),
        "enough_tables": min(MOST_TABLES, max(settings.tables + 1, gathering.tables_for(people))),
    }


def context(connection: HTTPConnection, table: Table, is_tablet: bool = False) -> dict[str, Any]:
    room, view = room_of(connection), table.view
    rules = (view or table.seating).rules
    ways = ways_of(rules)
    # Whatever the templates do, a page gets the addresses of its own seats alone.
    own: tuple[Kind, ...] = (Kind.TABLET,) if is_tablet else (Kind.SIMULATED, Kind.SCREEN)
    own = () if connection.app.state.watch_only and not is_tablet else own
    players = [player(room, table, number, seat) for number, seat in enumerate(table.seating.seats)]
    shared: dict[str, Any] = room_context(connection, [table]) | {
        "view": view,
        "ways": ways,
        "deals": laptop_deals(rules),
        "title": table.title,
        "names": table.names,
        "faces": table.faces,
        "players": [one if one["kind"] in own else one | {"address": None} for one in players],
        "admitted": [
            one
            for one in table.seating.audience
            if one.is_admitted and view and not view.is_last_round
        ],
        "banner": game_banner(table, view) if view else lobby_banner(table),
        "reveal": view and view.phase is Phase.REVEAL,
        "resumed": table.resumed,
        "key_waits": bool(table.writing.keys_told),
        "is_tablet": is_tablet,
        "has_tablet": bool(table.seating.tablet),
    }
    if view is None:
        return shared | lobby_context(table)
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
        "has_seat_left": regrouping.has_seat_left(table.seating, view),
        "may_sit_out": regrouping.may_sit_out(table.seating, view),
        "wants_rematch": table.wants_rematch,
    }


def respond(request: Request, table: Table, is_tablet: bool = False) -> Response:
    fields = context(request, table, is_tablet)
    live_path = request.url.path.rstrip("/") + "/live"
    response = page(request, "table/page.html", body="table/body.html", live=live_path, **fields)
    response.background = BackgroundTask(precompile_game)
    return response


async def follow(
    socket: WebSocket, find: Callable[[HTTPConnection], Table], is_tablet: bool = False
) -> None:
    def draw() -> str:
        table = find(socket)
        return render("table/body.html", table.say, **context(socket, table, is_tablet))

    def hear(fields: dict[str, Any]) -> None:
        find(socket).note_finale(socket, fields.get("finale") is True)

    try:
        await stream(socket, draw, hear, about=lambda: [find(socket)])
    finally:
        for table in room_of(socket).tables.all:
            table.note_finale(socket, False)


async def show(request: Request) -> Response:
    return respond(request, table_of(request))


async def live(socket: WebSocket) -> None:
    await follow(socket, table_of)


async def reveal_again(request: Request) -> Response:
    table, asked = table_of(request), request.path_params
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


# Each page's own routes are relative to it. The overview serves "/".
ROUTES: list[BaseRoute] = [
    Route("/table/{table}/", show),
    *(WebSocketRoute(f"{base}/live", live) for base in BASES),
    *(Route(f"{base}/reveal/{{round}}/{{seat}}", reveal_again) for base in BASES),
]
