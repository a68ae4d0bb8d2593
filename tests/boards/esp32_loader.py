"""An ESP32's loader on a pseudo-terminal, for the real esptool. It has no reset lines."""

import hashlib
import os
import pty
import select
import struct
import threading
import tty
import zlib
from functools import reduce
from operator import xor

SIZE = 256 * 1024  # the least that esptool knows, since it reads slowly
_FLASH_ID = 0x1240C8
_CHIP_IDS = {"ESP32-S3": 9, "ESP32-C3": 5}  # the first ESP32 has a magic number instead
_SPI_COMMAND, _SPI_DATA = 0x60002000, 0x60002058
_FORCED_LOADER, _WATCHDOG = 0x6000812C, 0x60008098
_BAD_COMMAND, _BAD_CHECKSUM = 5, 7


def slip(data):
    return b"\xc0" + data.replace(b"\xdb", b"\xdb\xdd").replace(b"\xc0", b"\xdb\xdc") + b"\xc0"


class Loader:
    """Serves the link `port` until `close`, and keeps all that it has `received`.

    `on_event` hears of `read`, `erase` and `write`, and of the resets `hard` and `watchdog`.
    One that is not `listening` is another program, which takes no notice.
    """

    def __init__(self, port, memory, chip, on_event, listening=True):
        self.received = b""
        self._port, self._memory, self._chip = port, memory, chip
        self._on_event, self._listening = on_event, listening
        self._has_stub = False
        self._registers = {0x40001000: 0x00F01D83} if chip == "ESP32" else {}
        self._near, self._far = pty.openpty()
        tty.setraw(self._far)
        os.set_blocking(self._near, False)
        port.symlink_to(os.ttyname(self._far))
        self._closed = threading.Event()
        threading.Thread(target=self._serve, daemon=True).start()

    def close(self):
        if not self._closed.is_set():
            self._closed.set()
            self._port.unlink()

    def _serve(self):
        self._frames = self._read_frames()
        for frame in self._frames:
            if self._listening and len(frame) >= 8 and frame[0] == 0:
                _, command, _, checksum = struct.unpack_from("<BBHI", frame)
                self._obey(command, checksum, frame[8:])
        os.close(self._near)
        os.close(self._far)

    def _read_frames(self):
        unread = b""
        while not self._closed.is_set():
            if select.select([self._near], [], [], 0.02)[0]:
                self.received += (data := os.read(self._near, 65536))
                *frames, unread = (unread + data).split(b"\xc0")
                for frame in filter(None, frames):
                    yield frame.replace(b"\xdb\xdc", b"\xc0").replace(b"\xdb\xdd", b"\xdb")

    def _send(self, data):
        data = slip(data)
        while data and not self._closed.is_set():
            if select.select([], [self._near], [], 0.02)[1]:
                data = data[os.write(self._near, data) :]

    def _reply(self, command, value=0, data=b"", error=0):
        data += bytes([error > 0, error]) + (b"" if self._has_stub else bytes(2))
        self._send(struct.pack("<BBHI", 1, command, len(data), value) + data)

    def _obey(self, command, checksum, body):
        words = struct.unpack_from(f"<{min(len(body) // 4, 4)}I", body)
        if command in (0x07, 0x11) and checksum != reduce(xor, body[16:], 0xEF):
            self._reply(command, error=_BAD_CHECKSUM)
        elif command == 0x08:
            self._has_stub = False  # on a board, esptool's reset would have seen to that
            for _ in range(8):
                self._reply(command, 0x20120707)
        elif command == 0x14 and self._chip in _CHIP_IDS:
            self._reply(command, data=bytes(12) + struct.pack("<II", _CHIP_IDS[self._chip], 0))
        elif command == 0x0A:
            fixed = {_SPI_COMMAND: 0, _SPI_DATA: _FLASH_ID}
            self._reply(command, (self._registers | fixed).get(words[0], 0))
        elif command == 0x09:
            self._write_register(*words[:3])
        elif command == 0x06:
            self._reply(command)
            self._send(b"OHAI")
            self._has_stub = True
        elif command in (0x02, 0x04, 0x05, 0x07, 0x0B, 0x0D, 0x0F, 0x12):
            self._reply(command)
        elif self._has_stub and command in (0x10, 0x11, 0x13, 0xD0, 0xD2):
            self._use_flash(command, words, body[16:])
        else:
            self._reply(command, error=_BAD_COMMAND)

    def _write_register(self, address, value, mask):
        self._registers[address] = self._registers.get(address, 0) & ~mask | value & mask
        self._reply(0x09)
        if address == _FORCED_LOADER:  # esptool clears this, and then pulses RTS
            self._on_event("hard")
        elif address == _WATCHDOG and value >> 31:
            self._on_event("watchdog")

    def _use_flash(self, command, words, data):
        memory, digest = self._memory, b""
        if command == 0xD0:
            memory[:] = b"\xff" * SIZE
            self._on_event("erase")
        elif command == 0x10:
            self._at, self._inflater = words[3], zlib.decompressobj()
        elif command == 0x11:
            data = self._inflater.decompress(data)
            memory[self._at : self._at + len(data)] = data
            self._at += len(data)
            self._on_event("write")
        elif command == 0x13:
            digest = hashlib.md5(memory[words[0] : words[0] + words[1]]).digest()
        self._reply(command, data=digest)
        if command == 0xD2:
            self._send_flash(*words[:3])

    def _send_flash(self, start, length, step):
        data = bytes(self._memory[start : start + length])
        for at in range(0, length, step):
            self._send(data[at : at + step])
            next(self._frames, None)  # its acknowledgement
            self._on_event("read")
        self._send(hashlib.md5(data).digest())
