"""A board's raw REPL, which MicroPython's unix port lacks. The real mpremote talks to it."""

import os
import sys
import time  # noqa: F401  # the stand-in puts the screen on the bus

import machine

CTRL_A, CTRL_B, CTRL_C, CTRL_D, CTRL_E = b"\x01", b"\x02", b"\x03", b"\x04", b"\x05"
PROMPT = b"raw REPL; CTRL-B to exit\r\n>"


def reset():
    raise SystemExit


def execute(source, names):
    write(b"OK")
    try:
        exec(source, names)
        write(CTRL_D)
    except Exception as error:
        write(CTRL_D)
        sys.print_exception(error)
    write(CTRL_D + b">")


machine.reset, write = reset, sys.stdout.buffer.write
sys.path.insert(0, "")
if "no-screen" in os.listdir():  # noqa: PTH208
    machine.devices.clear()
names, source = {}, b""
while byte := sys.stdin.buffer.read(1):
    if byte == CTRL_A:
        # After Ctrl-E this asks for raw paste, which is declined.
        write(b"R\x00" if source == CTRL_E + b"A" else b"\r\n" + PROMPT)
        source = b""
    elif byte in (CTRL_B, CTRL_C):
        source = b""
    elif byte != CTRL_D:
        source += byte
    elif source:
        execute(source, names)
        source = b""
    else:
        names = {}
        write(b"OK\r\nMPY: soft reboot\r\n" + PROMPT)
