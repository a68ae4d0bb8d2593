"""The round screen on the emulated Pico: from a click to the last pixel, and the heap in colour."""

from collections import defaultdict
from collections.abc import Mapping
from multiprocessing import Pool
from random import Random
from typing import Any
from zlib import crc32

from shared_rules import pictures, wire
from shared_rules.scoring import RING
from tools.bench.baseline import baseline_files
from tools.bench.growth import heap_after_each
from tools.bench.heap import weigh, weighable_files
from tools.bench.radio_laptop import RadioLaptop, paired
from tools.bench.screen import COUNTER_CLICKS, HAND_SIZE, Times, Watched, summary
from tools.drivers.key_player import ENDINGS, Hand
from tools.drivers.wire_tap import Tap
from tools.pico.emulator import Pico
from tools.pico.image import find_image, find_w_image
from tools.pico.round_screen import MODEL, attach
from wishkey.boards.firmware import compiled_files
from wishkey.decks.loading import load_deck
from wishkey.link.key_pictures import key_face, piece_of, wish_picture
from wishkey.sim.round_screen import image_of, memory_of

HANDS, GAMES = 6, 8
LEAFING_MS = (200, 250)  # from one wish to the next, for someone who glances at each

ROWS = {
    "counter": "Brisk click, the counter alone",
    "ring": "Brisk click, the counter at a table",
    "target": "Brisk click to or from its target, which changes the words",
    "wish": "Click, next wish with its picture",
    "hand": "New question, a hand of five, before its pictures",
}

_WHOLE_FRAMES = ("scorekey/drawing/round/frame", b"if old is None:", b"if True:")
_FOR_PICTURES_MS = 3000


class RoundKey(Watched):
    def __init__(self, files: Mapping[str, bytes]) -> None:
        pico = Pico(find_image(), files)
        self.screen = attach(pico)
        pico.wait_until(lambda: self.screen.is_on)
        pico.wait(200)
        super().__init__(pico, pico.to_send.extend, MODEL)

    def expected(self) -> object:
        return crc32(image_of(memory_of(self.twin.frame())).tobytes())

    def glass(self) -> object:
        return crc32(self.screen.glass().tobytes())

    def send_pictures(self, view: dict[str, Any]) -> None:
        """Answer the key's requests until it makes no more, and hand its twin the same pictures."""
        tap, answered = Tap(), None
        self.pico.received.clear()
        while not answered or "wants" in tap.status:
            tap.to_laptop(self.pico.read_until(b"\n") + b"\n")
            if tap.status.get("wants", answered) != answered:
                answered = tap.status["wants"]
                self._carry(
                    wire.encode(wire.TO_KEY, piece_of(view, answered[0], answered[1], None) or {})
                )
        held = self.twin.painter.pictures  # type: ignore[attr-defined]
        held |= {one: one.bitmap() for one in pictures.of_faces(view) + pictures.of_wishes(view)}
        self.pico.wait(100)


def clicks(files: Mapping[str, bytes], hands: int = HANDS, turns: int = COUNTER_CLICKS) -> Times:
    key, rng = RoundKey(files), Random(1)
    times: Times = defaultdict(list, counter=key.spin(turns))
    faces = {"Maja": key_face("fox")}
    zero: Any = {"moves": ["ready", "back"], "name": "Maja", "faces": faces}
    key.ask("zero", **zero)
    key.send_pictures(zero)
    for number, ms in enumerate(key.spin(turns), key.twin.on_screen.cursor + 1 - turns):
        times["ring" if number % RING > 1 else "target"].append(ms)
    for _ in range(hands):
        hand = rng.sample(load_deck("en").wishes, HAND_SIZE)
        key.ask("result", moves=["go_on"], says={"total": 3, "round": 1, "place": 1})
        wishes = [[one.text, one.category, wish_picture(one, one.category)] for one in hand]
        give: Any = {"moves": ["give"], "receivers": ["Maja"] * 2, "round": 2, "rounds": 3}
        give |= {"wishes": wishes, "faces": faces}
        times["hand"].append(key.ask("give", **give))
        key.send_pictures(give)
        times["wish"] += key.spin(HAND_SIZE, LEAFING_MS)
    if key.screen.faults:
        raise RuntimeError(key.screen.faults)
    return times


class _Hurried:
    """A key whose long waits, such as a reveal, are mostly skipped."""

    def __init__(self, pico: Pico) -> None:
        self._pico, self.do = pico, pico.do

    def wait(self, ms: int) -> None:
        self._pico.skip(ms - 20)
        self._pico.wait(min(ms, 20))


def heap() -> None:
    pico = paired(find_w_image(), weighable_files(MODEL), laptop=True)  # a cable only to measure
    attach(pico)
    hand = Hand(_Hurried(pico), RadioLaptop(pico).tap, patience_s=600, model=MODEL)
    print("\n| Heap, in colour and by radio | In use | Free | Largest free piece |")
    print("|---|---|---|---|")

    def pause_and_weigh(what: str) -> None:
        pico.wait(_FOR_PICTURES_MS)
        weigh(what, pico)
        pico.to_send += b"\x02"  # leave the raw REPL, and go on with the same key
        pico.read_until(b">>> ")
        pico.to_send += b"while True: board.poll()\r\r"

    hand.play_until("give")
    pause_and_weigh("With the first hand and its pictures")
    hand.play_until(*ENDINGS)
    pause_and_weigh("After a game")
    hand.make("rematch")
    hand.play_until(*ENDINGS)
    pause_and_weigh("After a second")


def run() -> None:
    with Pool(2) as pool:
        both = pool.map(clicks, [baseline_files(_WHOLE_FRAMES, model=MODEL), compiled_files(MODEL)])
    print("| ms: median / 9 of 10 / slowest | Times | Baseline | wishkey |\n|---|---|---|---|")
    for row, title in ROWS.items():
        cells = " | ".join(summary(times[row]) for times in both)
        print(f"| {title} | {len(both[1][row])} | {cells} |")
    heap()
    print("\nBytes after each game, on the unix port:", *heap_after_each(GAMES, MODEL))
