"""What a host in charge can do: say yes or no to what is written, and keep a table pleasant."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from wishkey.engine.moves import Move
from wishkey.engine.views import TableView
from wishkey.refusal import Refusal
from wishkey.table import blank_cards, lobby, seats
from wishkey.table.bot_seats import let_bots_play
from wishkey.table.seating import Holder, Kind, Seat
from wishkey.table.table import Table
from wishkey.ways import laptop_deals
from wishkey.wish import STRUCK, Wish


def unanswered(table: Table, seat: Seat) -> dict[str, str]:
    """Return the `name` and the `wish` of a seat, where they wait for the host."""
    is_held = table.household.settings.hosted and seat.blank != seat.approved_blank
    texts = {"name": seat.proposed_name, "wish": seat.blank if is_held else ""}
    return {kind: text for kind, text in texts.items() if text}


def has_unanswered(table: Table) -> bool:
    return any(unanswered(table, seat) for seat in table.seating.seats)


def answer(table: Table, number: int, kind: str, text: str, is_yes: bool) -> None:
    """The answer quotes the text, since its writer may have changed it meanwhile."""
    if unanswered(table, table.seating.seats[number]).get(kind) != text:
        raise Refusal("stale_turn")
    if kind == "name" and is_yes:
        seats.rename(table, number, text)
        return
    wish = {"approved_blank": text} if is_yes else {"blank": ""}
    changes = {"proposed_name": ""} if kind == "name" else wish
    table.reseat(
        lambda seating: seating.with_seat(number, declined="" if is_yes else kind, **changes)
    )


def accept_names(tables: Sequence[Table], quoted: Mapping[str, object]) -> None:
    """Say yes to names, by their seats' ids. One that has changed or is taken stays waiting."""
    for table in tables:
        for number, seat in enumerate(table.seating.seats):
            if seat.proposed_name and quoted.get(seat.id) == seat.proposed_name:
                with suppress(Refusal):
                    seats.rename(table, number, seat.proposed_name)


def go_without(table: Table, number: int) -> None:
    """Free a seat that holds up a lobby, or let a game go on without its holder."""
    if table.view:
        seats.assign(table, number, _stand_in(table, table.view))
    else:
        seats.remove(table, number)


def _stand_in(table: Table, view: TableView) -> Holder:
    return lobby.free_bot(table.seating) if laptop_deals(view.rules) else Holder.new(Kind.NOBODY)


def remove(table: Table, holder: Holder) -> None:
    """Keep a phone or a key out. In a game, a bot finishes its round."""
    household, seating = table.household, table.seating
    if holder.has_own_device:
        household.choose(removed=[*household.settings.removed, holder.id])
    number = next(
        (n for n, one in enumerate(seating.seats) if holder in (one.holder, one.away)), None
    )
    if number is None or table.view is None:
        seats.give_up(table, holder)
        return
    changes = {"holder": _stand_in(table, table.view), "away": Holder.new(Kind.OPEN)}
    table.reseat(
        lambda old: old.with_seat(number, sits_out=True, blank="", proposed_name="", **changes)
    )
    let_bots_play(table)


def strikable(table: Table) -> list[Wish]:
    """Return a game's written wishes, wherever they are, and the others once they are shown."""
    if not (table.view and "strike" in table.view.moves):
        return []
    shown = [wish for each in table.view.rounds for seat in each.shown for wish, _ in seat]
    options = table.view.choice.options if table.view.choice else ()
    offered = [one for one in options if isinstance(one, Wish)]
    wishes = dict.fromkeys([*table.written_in_game(), *offered, *reversed(shown)])
    return [wish for wish in wishes if wish.id != STRUCK]


def strike(table: Table, text: str) -> None:
    if table.view is None:
        raise Refusal("stale_turn")
    with table.as_one_change():
        facts = {"text": text, "instead": table.say("host.struck")}
        table.commit(None, Move("strike", table.view.turn, facts))
        table.reveal.forget()
        table.reseat(lambda seating: blank_cards.erased(seating, {text.casefold()}))
