"""Throws seeded rubbish at both ends of a session. Runs on CPython and on MicroPython."""

import struct

from shared_rules import datagrams, wire
from tests.shared_rules.wire_fuzz import Dice

ROUNDS = 400
SECRET = bytes(range(32))
LAPTOP, KEY, STRANGER = ("192.0.2.1", 50000), ("192.0.2.2", datagrams.PORT), ("192.0.2.3", 50000)
LENGTHS = (0, 1, 90, 1374, 1375, 2748, wire.LONGEST_LINE)


def counting(start):
    numbers = iter(range(start, start + 10**6))
    return lambda: struct.pack(">II", 0, next(numbers))


def introduced():
    laptop, key = datagrams.LaptopEnd(SECRET, counting(1)), datagrams.KeyEnd(SECRET, counting(256))
    answer = key.receive(laptop.call(LAPTOP), LAPTOP, KEY)[1]
    key.receive(laptop.receive(answer, KEY, LAPTOP)[1], LAPTOP, KEY)
    laptop.receive(key.send(b"", KEY)[0], KEY, LAPTOP)
    return laptop, key


def signed(body, sender):
    return body + datagrams.Hmac(SECRET).of(f"{sender[0]}:{sender[1]} ".encode() + body)


def rubbish(dice, sound, old, sender):
    """Return a datagram that must change nothing, and where it comes from."""
    at = dice.below(len(sound))
    noise = bytes([dice.below(256) for _ in range(dice.below(80))])
    body = sound[:-32]
    spoilt = (
        sound[:at] + bytes([sound[at] ^ 1 << dice.below(8)]) + sound[at + 1 :],
        sound[:at],
        sound + noise + b"x",
        sound[:12] + noise,
        noise,
        dice.pick(old),
        # Under a correct signature, so that they get past it.
        signed(body[: dice.below(34)], sender),
        signed(body + bytes(datagrams.LARGEST), sender),
        signed(b"wk2" + body[3:], sender),
        signed(body[:3] + bytes([dice.pick((0, 5, 255))]) + body[4:], sender),
        signed(body[:32] + bytes(dice.pick(((0, 0), (1, 1), (255, 3), (0, 4), (0, 255)))), sender),
        signed(body[:12] + bytes(16) + body[28:], sender),
    )
    return (sound, STRANGER) if dice.below(12) == 0 else (dice.pick(spoilt), sender)


def main():
    dice, (laptop, key), old, heard = Dice(), introduced(), [b""], 0
    for number in range(ROUNDS):
        speaker, sender, end, own = dice.pick(
            ((laptop, LAPTOP, key, KEY), (key, KEY, laptop, LAPTOP))
        )
        line = bytes([number % 256]) * dice.pick(LENGTHS)
        parts, taken = speaker.send(line, sender), []
        while parts:
            sound = parts.pop(dice.below(len(parts)))
            for _ in range(4):
                datagram, origin = rubbish(dice, sound, old, sender)
                assert end.receive(datagram, origin, own) == (None, None), (number, datagram)
            taken.append(end.receive(sound, sender, own)[0])
            old = old[-20:] + [sound]  # noqa: RUF005
            assert len(end._session._parts) < 3
        assert taken == [None] * (len(taken) - 1) + [line] and end.peer == sender, number
        heard += 1
    print(heard)


if __name__ == "__main__":
    main()
