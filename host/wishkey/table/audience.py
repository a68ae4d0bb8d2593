"""Coming and going: the audience, asking to be dealt in, and sitting out."""

from dataclasses import replace

from shared_rules.deal import MOST_PLAYERS
from wishkey.engine.views import TableView
from wishkey.names import checked_name, same_name
from wishkey.refusal import Refusal
from wishkey.store.people import PLAYER
from wishkey.table import lobby, regrouping
from wishkey.table.seating import Holder, Onlooker
from wishkey.table.table import Table


def has_room(table: Table) -> bool:
    return table.view is None and len(table.seating.seats) < MOST_PLAYERS


def arrive(
    table: Table, holder: Holder, name: str = "", language: str = "", browser_language: str = ""
) -> None:
    """Seat a newcomer, or else put them in the audience. Someone who sat out comes back."""
    onlooker = table.seating.onlooker(holder) or Onlooker(
        holder, name and checked_name(name), language=language, browser_language=browser_language
    )
    if (seat := table.seating.seat_of(holder)) is not None:
        sit_out(table, seat, False)
        return
    _check_name(table, onlooker)
    if has_room(table):
        table.arrange(lambda seating: regrouping.seated(table.household, seating, onlooker))
    else:
        _put(table, replace(onlooker, wants_seat=True))


def latecomers(table: Table) -> list[Onlooker]:
    """Return those whom the host could deal in, and has not answered."""
    if not (table.view and regrouping.has_seat_left(table.seating, table.view)):
        return []
    return [one for one in waiting(table) if not one.is_admitted]


def waiting(table: Table) -> list[Onlooker]:
    return [
        one for one in table.seating.audience if one.wants_seat and one.holder not in table.absent
    ]


def admit(table: Table, onlooker: Onlooker) -> None:
    """Deal someone in at the next round."""
    if not (table.view and regrouping.has_seat_left(table.seating, table.view)):
        raise Refusal("no_seat_left")
    if reason := lobby.why_not_these(table.view.rules, [onlooker.holder.kind]):
        raise Refusal(reason)
    _check_name(table, onlooker)
    _put(table, replace(onlooker, wants_seat=True, is_admitted=True))


def turn_down(table: Table, onlooker: Onlooker) -> None:
    """Let someone watch until the next game. A seat on the laptop has nothing to watch with."""
    watching = replace(onlooker, wants_seat=False, is_admitted=False)
    stays = onlooker.holder.has_own_device
    table.reseat(
        lambda seating: seating.with_onlooker(onlooker.holder, watching if stays else None)
    )


def sit_out(table: Table, seat: int, is_out: bool) -> None:
    if not (table.view and table.is_playing):
        raise Refusal("stale_turn")
    if is_out and not regrouping.may_sit_out(table.seating, table.view):
        raise Refusal("too_few_stay")
    table.reseat(lambda seating: seating.with_seat(seat, sits_out=is_out))


def question(view: TableView) -> str:
    """Name the question about the present speaker, which a pick from the audience quotes."""
    return f"{view.id}.{len(view.rounds)}.{view.speaker}"


def pick(table: Table, holder: Holder, quoted: str, option: object) -> None:
    """Take an answer from the audience. It is for fun: neither stored nor scored."""
    view = table.view
    if not (view and view.choice and quoted == question(view)):
        raise Refusal("stale_turn")
    if type(option) is not int or option not in range(len(view.choice.options)):
        raise Refusal("bad_move")
    table.picks[holder] = quoted, view.choice.options[option]
    table.announce()


def _check_name(table: Table, onlooker: Onlooker) -> None:
    taken = [one.name for one in table.household.seated if one.kind == PLAYER]
    taken += [seat.typed_name for seat in table.seating.seats if seat.typed_name]
    taken += [
        one.name for one in table.seating.audience if one.is_admitted and one.id != onlooker.id
    ]
    if onlooker.name and any(same_name(onlooker.name, name) for name in taken):
        raise Refusal("name_taken")


def _put(table: Table, onlooker: Onlooker) -> None:
    table.reseat(lambda seating: seating.with_onlooker(onlooker.holder, onlooker))
