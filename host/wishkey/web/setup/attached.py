"""The boards on USB as the pages name them: what each is, what is amiss, and what mends it."""

from dataclasses import dataclass

from wishkey.boards.files import build
from wishkey.link.link import Link
from wishkey.refusal import Refusal
from wishkey.room import Room
from wishkey.table.playing import lacks_a_rule
from wishkey.table.seating import Kind
from wishkey.web.setup.visit import Task


@dataclass(frozen=True)
class Notice:
    text: str
    task: Task | None = None  # that mends it


@dataclass(frozen=True)
class Attached:
    port: str
    name: str
    is_key: bool  # and not only a board
    notices: tuple[Notice, ...]
    can_open: bool  # and it has had time to show whether it is a key
    was_touched: bool


def attached(room: Room) -> list[Attached]:
    """Return every port that the table listens to, but those that are being set up."""
    now = room.now_ms()
    heard = (link for link in room.switchboard.links if not link.is_quiet(now))
    links = {link.name: link for link in heard if link.kind is Kind.KEY}
    ports = sorted({*room.ports.devices, *links} - room.ports.lent)
    return [_key(room, links[port]) if port in links else _board(room, port) for port in ports]


def _board(room: Room, port: str) -> Attached:
    say, why = room.table.say, room.ports.trouble.get(port)
    notices: tuple[Notice, ...] = ()
    if why == "silent":
        notices = (Notice(say("notice.not_a_key", port=port), Task.SET_UP),)
    elif why:
        notices = (Notice(say.explain(Refusal(f"board_{why}", port=port))),)
    name = say("notice.board_on", port=port)
    return Attached(port, name, False, notices, why == "silent", False)


def _key(room: Room, link: Link) -> Attached:
    table, status, notices = room.table, link.status, []
    assert status is not None
    say, seat = table.say, table.seating.seat_of(link.holder) if link.holder else None
    if seat is None:
        name = say("notice.key_on", port=link.name)
    else:
        name = say("notice.key_of", name=table.names[seat])
    if room.ports.trouble.get(link.name) == "failing":
        notices.append(Notice(say.explain(Refusal("board_failing", port=link.name))))
    if not link.can_play:
        notices.append(Notice(say("notice.other_protocol", key=name), Task.UPDATE))
    elif seat is not None and lacks_a_rule(table, status.knows):
        notices.append(Notice(say("notice.lacks_a_rule", key=name), Task.UPDATE))
    elif status.build != build():
        notices.append(Notice(say("notice.old_build", key=name), Task.UPDATE))
    if status.crash:
        notices.append(Notice(say("notice.crashed", key=name)))
    if not status.has_screen:
        notices.append(Notice(say("notice.no_screen", key=name), Task.SET_UP))
    was_touched = link.holder is not None and room.was_just_touched(link.holder)
    return Attached(link.name, name, True, tuple(notices), True, was_touched)
