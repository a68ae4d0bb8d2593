"""A board's raw REPL, which MicroPython's unix port lacks. The real mpremote talks to it."""

import json
import os
import sys
import time  # noqa: F401  # the stand-in puts the screen on the bus

import machine
import network

CTRL_A, CTRL_B, CTRL_C, CTRL_D, CTRL_E = b"\x01", b"\x02", b"\x03", b"\x04", b"\x05"
PROMPT = b"raw REPL; CTRL-B to exit\r\n>"
WINDOW = 2048  # bytes that the laptop may send ahead


def reset():
    raise SystemExit


def bootloader():
    with open(os.getcwd() + ".rom", "w"):  # noqa: PTH109, PTH123
        pass


def pretend():
    """Give the scripts a `sys` that names the image which a StandInPico runs."""
    try:
        with open(os.getcwd() + ".json") as file:  # noqa: PTH109, PTH123
            name, number = json.load(file)
    except OSError:
        return

    class Implementation:
        _machine, version, _mpy = name, number, sys.implementation._mpy

    class Sys:
        implementation = Implementation

    Implementation.name = sys.implementation.name
    sys.modules["sys"] = Sys


def scan(station):
    """Its own access point twice, a nearer and a hidden one, and a name that is no text."""
    own = (network.access_point.name or "Home").encode()
    seen = [(own, -60), (b"Next door", -40), (b"", -50), (own, -70), (b"\xe5", -80)]
    return [(name, bytes(6), 1, signal, 5, False) for name, signal in seen]


def pasted():
    """Take a script by raw paste, which spares mpremote its pause after every 256 bytes."""
    write(b"R\x01" + WINDOW.to_bytes(2, "little"))
    source = bytearray()
    while (byte := sys.stdin.buffer.read(1)) not in (CTRL_D, b""):
        source += byte
        if len(source) % WINDOW == 0:
            write(CTRL_A)
    write(CTRL_D)
    return bytes(source)


def execute(source, names):
    try:
        exec(source, names)
        write(CTRL_D)
    except Exception as error:
        write(CTRL_D)
        sys.print_exception(error)
    write(CTRL_D + b">")


machine.reset, write = reset, sys.stdout.buffer.write
machine.bootloader, network.WLAN.scan = bootloader, scan
machine.unique_id = lambda: os.getcwd()[-4:].encode()  # noqa: PTH109
sys.path.insert(0, "")
pretend()
if "no-screen" in os.listdir():  # noqa: PTH208
    machine.devices.clear()
names, source = {}, b""
while byte := sys.stdin.buffer.read(1):
    if byte == CTRL_A:
        if source == CTRL_E + b"A":
            execute(pasted(), names)
        else:
            write(b"\r\n" + PROMPT)
        source = b""
    elif byte in (CTRL_B, CTRL_C):
        source = b""
    elif byte != CTRL_D:
        source += byte
    elif source:
        write(b"OK")
        execute(source, names)
        source = b""
    else:
        names = {}
        write(b"OK\r\nMPY: soft reboot\r\n" + PROMPT)
