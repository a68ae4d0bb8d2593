"""The way in for every key, page and bot: what a holder is asked, and putting its move."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from shared_rules import asks, house_rules
from shared_rules.deal import PAIR
from wishkey.engine.moves import Move
from wishkey.engine.views import SeatView
from wishkey.engine.way import Choice
from wishkey.refusal import Refusal
from wishkey.store.errors import StorageRefusal
from wishkey.table import floor, moves
from wishkey.table.bot_seats import let_bots_play
from wishkey.table.seating import Holder
from wishkey.table.table import Table
from wishkey.table.writing import ENDS_WRITING
from wishkey.ways import verdict


@dataclass(frozen=True)
class Prompt:
    """All that a holder may know and do. `view` is there only for a seat in a game."""

    ask: asks.Ask
    turn: str
    moves: tuple[str, ...] = ()
    seat: int | None = None
    view: SeatView | None = None
    next_speaker: int | None = None
    missed: SeatView | None = None  # a reveal that ended before its news could be read


def prompt_of(table: Table, holder: Holder, knows: Collection[str] | None = None) -> Prompt:
    """`knows` is what a key says that it does. A page knows everything."""
    seat, seating = table.seat_in_play(holder), table.seating
    view = table.reveal.as_told(table.seat_view(seat)) if table.view and seat is not None else None
    rows, who = _rows(table, holder)
    legal = (*(view.moves if view else ()), *_allowed(rows, table, who))
    if seat is not None and not floor.may_go_on(table, seat):
        legal = tuple(move for move in legal if move != "go_on")
    if seat is None:
        turn, facts = f"free.{seating.revision}", {"@seatless"}
        if seating.has(holder) and (knows is None or "audience" in knows):
            facts.add("@audience")
    elif view is None:
        turn, facts = f"{seating.seats[seat].id}.{seating.seats[seat].turn}", {"@lobby"}
    else:
        turn, facts = view.turn + "+" * (seat in table.wants_rematch), set(_facts(view))
    choice = view.choice if view else None
    if knows is not None:
        legal = _known_moves(legal, choice, knows)
    if choice and (knows is None or "choose" in knows):
        facts.add("@choice")
    ask = asks.brought_up_by({*facts, *legal})
    missed = table.reveal.missed(view) if view else None
    prompt = Prompt(ask, turn, legal, seat, view, floor.next_speaker(table), missed)
    if seat is not None and knows is not None and lacks_a_rule(table, knows):
        return replace(prompt, ask=asks.brought_up_by({"@outdated"}), moves=())
    return prompt


def _known_moves(
    legal: tuple[str, ...], choice: Choice | None, knows: Collection[str]
) -> tuple[str, ...]:
    """Leave out each optional move that none of a key's asks can make."""
    by_ask = {name: asks.presses(asks.named(name), legal) for name in asks.known()}
    by_ask["choose"] = [choice.move] if choice else []
    optional = {move for moves in by_ask.values() for move in moves}
    known = {move for name, moves in by_ask.items() if name in knows for move in moves}
    return tuple(move for move in legal if move in known or move not in optional)


def lacks_a_rule(table: Table, knows: Collection[str]) -> bool:
    rules = (table.view or table.seating).rules
    if table.view and table.view.players > PAIR:
        rules = replace(rules, pair=False)
    return any(word not in knows for word in house_rules.needed(vars(rules)))


def play(table: Table, holder: Holder, move: Move) -> None:
    """Carry out a holder's move, or raise a Refusal and change nothing."""
    prompt, (rows, who) = prompt_of(table, holder), _rows(table, holder)
    _mind_writers(table, holder, move, prompt.turn, prompt.moves)
    with table.as_one_change():
        if prompt.view and move.kind not in rows:
            _play_in_game(table, prompt.view, prompt.moves, move)
        else:
            _carry_out(rows, table, who, prompt.turn, move)
        let_bots_play(table)


def play_for_table(table: Table, move: Move) -> None:
    """Carry out a move made on the laptop's page."""
    if table.view is None:
        raise Refusal("stale_turn")
    _mind_writers(table, None, move, table.view.turn, table.view.moves)
    with table.as_one_change():
        if move.kind not in moves.BESIDE_A_GAME:
            table.commit(None, move)
        else:
            _carry_out(moves.BESIDE_A_GAME, table, None, table.view.turn, move)
        let_bots_play(table)


def _mind_writers(
    table: Table, mover: Holder | None, move: Move, turn: str, offered: Collection[str]
) -> None:
    if move.kind in ENDS_WRITING and move.kind in offered and move.turn == turn:
        table.writing.check(mover, move.facts.get("anyway"))


def _play_in_game(table: Table, view: SeatView, offered: Collection[str], move: Move) -> None:
    if move.turn == view.turn and move.kind in view.moves and move.kind not in offered:
        raise Refusal("out_of_turn")
    table.commit(view.seat, move)
    if move.kind == "take_floor" and move.facts.get("show") is True:
        view = table.seat_view(view.seat)
        if "show" in view.moves and not view.table.choice:
            with suppress(StorageRefusal):  # the floor is taken all the same
                table.commit(view.seat, Move("show", view.turn))


def _rows(table: Table, holder: Holder) -> tuple[Mapping[str, moves.Row], Holder | int]:
    seat = table.seat_in_play(holder)
    if seat is None:
        return moves.WITHOUT_A_SEAT, holder
    return moves.BESIDE_A_GAME if table.view else moves.IN_THE_LOBBY, seat


def _allowed(rows: Mapping[str, moves.Row], table: Table, who: object) -> list[str]:
    return [kind for kind, row in rows.items() if row.allowed(table, who)]


def _carry_out(
    rows: Mapping[str, moves.Row], table: Table, who: object, turn: str, move: Move
) -> None:
    if move.turn != turn:
        raise Refusal("stale_turn")
    if move.kind not in _allowed(rows, table, who):
        raise Refusal("out_of_turn")
    rows[move.kind].carry_out(table, who, move.facts)


def _facts(view: SeatView) -> Iterator[str]:
    """Yield how things stand for a seat, in the words of the table of asks."""
    table = view.table
    yield f"@{table.phase}"
    if table.speaker is not None:
        yield "@speaker"
    if table.winners and (together := verdict(table)):
        yield f"@{together[0]}"
    if view.seat in table.winners:
        yield "@winner"
    if len(table.winners) == 1:
        yield "@sole_winner"
