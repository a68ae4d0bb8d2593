"""The boards on USB and Wi-Fi as the pages name them: what is wrong, and which task fixes it."""

from dataclasses import dataclass

from wishkey.boards.firmware import build
from wishkey.link.link import Link
from wishkey.link.status import Radio, Status
from wishkey.refusal import Refusal
from wishkey.room import Room
from wishkey.table.playing import lacks_a_rule
from wishkey.table.seating import Holder, Kind
from wishkey.usb import ports
from wishkey.web.setup.tasks import Task
from wishkey.wireless.radio_link import RadioLink

_TAG = 4  # letters of a key's id, to tell it from the others


@dataclass(frozen=True)
class Notice:
    text: str
    task: Task | None = None  # that fixes it


@dataclass(frozen=True)
class Attached:
    port: str
    name: str
    is_key: bool  # and not only a board
    notices: tuple[Notice, ...]
    can_open: bool  # and it has had time to show whether it is a key
    was_touched: bool
    key_id: str = ""
    radio: Radio | None = None
    is_esp32: bool = False
    is_wireless: bool = False  # heard by radio alone, so that `port` is none to open


def attached(room: Room) -> list[Attached]:
    """Return every port that the table listens to, but those that are being set up."""
    now = room.now_ms()
    heard = (link for link in room.switchboard.links if not link.is_quiet(now))
    links = {link.name: link for link in heard if link.kind is Kind.KEY}
    listed = sorted({*room.ports.devices, *links} - room.ports.lent)
    return [_key(room, links[port]) if port in links else _board(room, port) for port in listed]


def key_name(room: Room, key_id: str, port: str | None = None) -> str:
    table = room.tables.of(Holder(Kind.KEY, key_id))
    if (seat := table.seating.seat_of(Holder(Kind.KEY, key_id))) is not None:
        return table.say("notice.key_of", name=table.names[seat])
    if port:
        return table.say("notice.key_on", port=port)
    return table.say("notice.wireless_key", tag=key_id[-_TAG:])


def _board(room: Room, port: str) -> Attached:
    say, why = room.table.say, room.ports.trouble.get(port)
    notices: tuple[Notice, ...] = ()
    is_esp32 = _is_esp32(room, port)
    if why == "new":
        notices = (Notice(say("notice.new_esp32"), Task.SET_UP),)
    elif why == "silent":
        notices = (Notice(say("notice.not_a_key", port=port), Task.SET_UP),)
    elif why:
        notices = (Notice(say.explain(Refusal(f"board_{why}", port=port))),)
    name = say("notice.board_on", port=port)
    return Attached(port, name, False, notices, why in ("new", "silent"), False, is_esp32=is_esp32)


def _is_esp32(room: Room, port: str) -> bool:
    return ports.is_esp32(room.ports.usb_ids.get(port, (0, 0)))


def _key(room: Room, link: Link) -> Attached:
    status, say, is_wireless = link.status, room.table.say, isinstance(link, RadioLink)
    assert status is not None
    if is_wireless:
        name = key_name(room, status.id)
    else:
        name = key_name(room, link.holder.id if link.holder else "", link.name)
    notices = []
    if room.ports.trouble.get(link.name) == "failing":
        notices.append(Notice(say.explain(Refusal("board_failing", port=link.name))))
    if outdated := _outdated(room, link, status):
        text, by_cable = say(outdated, key=name), say("notice.update_by_cable")
        notices.append(Notice(f"{text} {by_cable}") if is_wireless else Notice(text, Task.UPDATE))
    if status.crash:
        notices.append(Notice(say("notice.crashed", key=name)))
    if not status.has_screen:
        task = None if is_wireless else Task.SET_UP
        notices.append(Notice(say("notice.no_screen", key=name), task))
    if is_wireless and status.radio and status.radio.is_weak:
        notices.append(Notice(say("notice.weak_signal", key=name)))
    if is_wireless and status.has_low_battery:
        notices.append(Notice(say("notice.low_battery", key=name)))
    is_lit = link.holder is not None and room.was_just_touched(link.holder)
    facts = status.id, status.radio, _is_esp32(room, link.name), is_wireless
    return Attached(link.name, name, True, tuple(notices), True, is_lit, *facts)


def _outdated(room: Room, link: Link, status: Status) -> str | None:
    table = link.holder and room.tables.holding(link.holder)
    if not link.can_play:
        return "notice.other_protocol"
    if table and lacks_a_rule(table, status.knows):
        return "notice.lacks_a_rule"
    return "notice.old_build" if status.build != build() else None
