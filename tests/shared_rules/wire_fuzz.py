"""Throws seeded rubbish at the wire's reader. Runs on CPython and on MicroPython."""

from binascii import crc32

from shared_rules import wire

ROUNDS = 1500
JUNK = [b">>> ", b"MicroPython v1.25.0\r\n", b"\r\n", b"\n", b"#wk", b"#wk1> ", b"#wk1> {"]
JUNK += [b"\x00", b"\xff\xfe", b"\xc3", b"AT\r", b" 00000000\n", b"x" * 5000, b"[" * 500]
# Under a correct CRC, so that they reach the JSON parser.
NOT_OBJECTS = (b"", b"[]", b"7", b"{", b'{"a":', b'{"a":"\xff"}', b"[" * 1900, b'{"a":' * 700)


class Dice:
    """The same numbers on both interpreters."""

    def __init__(self):
        self.state = 1

    def below(self, limit):
        self.state = (self.state * 1103515245 + 12345) % 2**31
        return (self.state >> 8) % limit

    def pick(self, options):
        return options[self.below(len(options))]


def signed(head):
    return head + (" %08x\n" % crc32(head)).encode()  # noqa: UP031


def rubbish(dice, line):
    at = dice.below(len(line) - 1)
    flipped = line[:at] + bytes([line[at] ^ 1 << dice.below(8)]) + line[at + 1 :]
    noise = bytes([dice.below(256) for _ in range(dice.below(40))])
    echo = wire.encode(wire.TO_LAPTOP, {"id": "k"})
    senseless = signed(b"#wk1> " + dice.pick(NOT_OBJECTS))
    odd_prefix = signed(dice.pick((b"#wk>", b"#wkx>", b"#wk-1>", b"#wk99999>")) + b" {}")
    return dice.pick(
        (flipped, line[:at], line[at + 1 :], noise, echo, senseless, odd_prefix, dice.pick(JUNK))
    )


def main():
    dice, reader, heard = Dice(), wire.Reader(wire.TO_KEY), 0
    for number in range(ROUNDS):
        body = {"n": number, "text": dice.pick(("blåbær", "★ 🦄", '"\\\n', "#wk1> {}", ""))}
        line = wire.encode(wire.TO_KEY, body)
        stream = b"".join([rubbish(dice, line) + b"\n" for _ in range(3)]) + line
        messages = []
        while stream:
            size = dice.pick((1, 7, 64, 4096))
            messages += reader.feed(stream[:size])
            stream = stream[size:]
            assert len(reader._partial) <= wire.LONGEST_LINE
        assert messages == [(wire.PROTOCOL, body)], (number, messages)
        heard += 1
    print(heard)


if __name__ == "__main__":
    main()
