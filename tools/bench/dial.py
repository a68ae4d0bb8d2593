"""Wrong counts, with every click starting the redraw of a whole frame."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from multiprocessing import Pool
from pathlib import Path

from scorekey.key import RESEND_MS
from shared_rules import datagrams
from tools.bench.baseline import SOFT_INTERRUPTS, WHOLE_FRAMES, baseline_files
from tools.bench.radio_laptop import OWN, paired
from tools.dial_traces import PER_FAMILY, Trace, traces
from tools.drivers.esp32_counter import positions
from tools.pico.emulator import Pico
from tools.pico.image import find_image, find_w_image
from wishkey.boards.firmware import MAIN, compiled_files
from wishkey.boards.models import PICO
from wishkey.sim.edges import Edge

_LONGEST_PAUSE_US = 30_000  # outlasts a redraw; emulating a longer one would show nothing more
_A, _B = PICO["pins"]["dial_a"], PICO["pins"]["dial_b"]
_COUNTING = f"""
import select, sys, time
from scorekey import settings
from scorekey.chips.rp2.dial import Dial
from scorekey.drivers.oled import CHECK_MS, Display
from scorekey.drawing.oled.frame import Frame
display = Display(settings.load(), 0)
frames = [Frame([bytes([lit]) * 128] * 8, []) for lit in (0, 255)]
display.show(frames[0], False, CHECK_MS)
def meanwhile():
    pass
def count(steps, rest):
    dial, drawn, told = Dial({_A}, {_B}, steps, rest), 0, select.poll()
    told.register(sys.stdin, select.POLLIN)
    print("ready")
    while not told.poll(2):
        meanwhile()
        if dial.position != drawn:
            drawn = dial.position
            frames.reverse()
            display.show(frames[0], False, CHECK_MS)
    sys.stdin.read(1)
    print(dial.position)
"""
_ECHOING = """
from scorekey import pairing
from scorekey.chips.rp2.radio import Radio
from scorekey.radio.joining import UP
chip = Radio()
chip.start(pairing.load())
chip.join(pairing.load())
chip.power_save(False)
while chip.link() != UP:
    time.sleep_ms(10)
def meanwhile():
    if chip.has_input():
        chip.send(*chip.receive())
"""


def by_cable(image: Path, files: Mapping[str, bytes]) -> list[str]:
    return _miscounted(_counting(Pico(image, _without_main(files))))


def by_radio(image: Path, files: Mapping[str, bytes]) -> list[str]:
    """Count while the radio takes and returns the largest datagram, as often as a key resends."""
    pico = paired(image, _without_main(files), laptop=True)
    _counting(pico).execute(_ECHOING)
    sent: list[float] = [pico.now_ms]
    echoes: list[int] = []

    def send() -> None:
        if pico.now_ms - sent[-1] >= RESEND_MS:
            sent.append(pico.now_ms)
            pico.access_point.deliver(bytes(datagrams.LARGEST), OWN)

    pico.on_air = send
    pico.access_point.on_datagram = lambda datagram, _: echoes.append(len(datagram))
    names = _miscounted(pico)
    if echoes.count(datagrams.LARGEST) < len(sent) / 2:
        raise RuntimeError(f"the radio was not at work: {len(echoes)} echoes of {len(sent)}")
    return names


def on_esp32_model() -> list[str]:
    return [one.name for one in traces(PER_FAMILY) if positions(one)[-1] != sum(one.clicks)]


def _without_main(files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {path: data for path, data in files.items() if path != MAIN}


def _counting(pico: Pico) -> Pico:
    pico.interrupt()
    pico.execute(_COUNTING)
    return pico


def _miscounted(pico: Pico) -> list[str]:
    return [trace.name for trace in traces(PER_FAMILY) if _count(pico, trace) != sum(trace.clicks)]


def _count(pico: Pico, trace: Trace) -> int:
    _, a, b = trace.edges[0]
    pico.drive([(_A, a, 0), (_B, b, 0)])
    pico.start(f"count({trace.steps_per_click}, {trace.rest_level})")
    pico.read_until(b"ready")
    pico.drive(_edges(trace))
    pico.to_send += b"."
    return int(pico.read_until(b"\x04\x04>"))


def _edges(trace: Trace) -> Iterator[Edge]:
    for (at, a, b), (next_at, _, _) in pairwise([*trace.edges, (2**40, 0, 0)]):
        yield _A, a, 0
        yield _B, b, min(next_at - at, _LONGEST_PAUSE_US)


def run() -> None:
    image, baseline = find_image(), baseline_files(WHOLE_FRAMES, SOFT_INTERRUPTS)
    w_image = find_w_image()
    with Pool(2) as pool:
        waiting = pool.apply_async(by_radio, (w_image, compiled_files()))
        each = pool.starmap(by_cable, [(image, baseline), (image, compiled_files())])
        each.append(waiting.get())
    each.append(on_esp32_model())
    columns = "Baseline", "Pico", "Pico W, radio at work", "Model of the ESP32's counter"
    print(f"| | {' | '.join(columns)} |\n|---|---|---|---|---|")
    total = len(list(traces(PER_FAMILY)))
    print(f"| Wrong counts, of {total} traces | {' | '.join(str(len(one)) for one in each)} |")
    for who, names in zip(columns, each, strict=True):
        if names:
            print(f"\n{who} miscounted: {', '.join(names)}")
