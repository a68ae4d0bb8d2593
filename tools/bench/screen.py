"""From a click, a press or a question's first byte to the last pixel, on the emulated Pico."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from multiprocessing import Pool
from pathlib import Path
from random import Random
from statistics import median, quantiles
from typing import Any

from scorekey.key import SETTLE_MS
from shared_rules import wire
from shared_rules.scoring import RING
from tools.bench.baseline import WHOLE_FRAMES, baseline_files
from tools.bench.laptop import Laptop
from tools.bench.radio_laptop import KEY_ID, RadioLine, paired
from tools.drivers.key_player import ENDINGS, Hand
from tools.pico.emulator import Pico
from tools.pico.image import find_image, find_w_image
from wishkey.boards.firmware import compiled_files
from wishkey.boards.models import PICO
from wishkey.decks.loading import load_deck
from wishkey.link.link import RESEND_MS
from wishkey.sim.edges import edges
from wishkey.sim.gestures import PRESS, Gesture
from wishkey.sim.simulated_key import new_key

HANDS, HAND_SIZE = 9, 5
COUNTER_CLICKS = 3 * RING
PACE_MS = (50, 60)  # from detent to detent; at random, so as not to fall in with the key's loop

ROWS = {
    "counter": "Click, the counter alone",
    "ring": "Click, the counter at a table",
    "target": "Click to or from its target, which changes the words",
    "wish": "Click, next wish",
    "beyond": "Click on from the last wish, mostly to another kind of screen",
    "press": "Press, any in a game",
    "own press": "Press that the key answers",
    "move": "Press that the laptop answers",
    "question": "New question, any in a game",
    "hand": "New question, a hand of five",
}
Times = dict[str, list[float]]  # milliseconds, by row

_QUARTER_MS = 6
_QUIET_MS = 100  # with no pixel for this long, the picture is finished


class Watched:
    """A Pico, and a twin of its key on CPython that says what the screen should come to show."""

    def __init__(self, pico: Pico, carry: Callable[[bytes], None], model: str = "pico") -> None:
        self.pico, self.twin, self._carry = pico, new_key({"id": KEY_ID}, 0, model), carry
        self._rng, self._views, self._line, self._sent_at = Random(1), 0, b"", 0.0
        self._shown: list[tuple[float, object]] = []
        self.pico.on_pixels = self._look

    def ask(self, ask: str, **fields: Any) -> float:
        self._views += 1
        view = {"view": [1, self._views], "id": KEY_ID, "lang": "en", "turn": str(self._views)}
        self._line = wire.encode(wire.TO_KEY, view | {"ask": ask} | fields)
        self.twin.receive(self._line, self._now())
        self._send()
        self.pico.wait(SETTLE_MS + _QUIET_MS)
        return self._until_shown(self._sent_at, [self.expected()])

    def press(self) -> None:
        self.pico.do(PRESS)
        self.twin.press(self._now())
        self.pico.wait(SETTLE_MS + _QUIET_MS)

    def spin(self, clicks: int, pace_ms: tuple[int, int] = PACE_MS) -> list[float]:
        """Click at a steady pace, while the laptop repeats its view as often as it ever does."""
        a, b, quarter = PICO["pins"]["dial_a"], PICO["pins"]["dial_b"], 1000 * _QUARTER_MS
        self._sent_at = self.pico.now_ms - self._rng.uniform(0, RESEND_MS)  # not in step with it
        self.pico.on_millisecond = self._repeat
        times, pictures = [], []
        for _ in range(clicks):
            self.pico.drive([(a, 0, quarter), (b, 0, quarter), (a, 1, quarter), (b, 1, 0)])
            self.twin.turn(1, self._now())
            times.append(self.pico.now_ms)
            pictures.append(self.expected())
            self.pico.wait(self._rng.uniform(*pace_ms) - 3 * _QUARTER_MS)
        self.pico.on_millisecond = lambda: None
        self.pico.wait(2 * _QUIET_MS)
        # A key that has fallen behind skips a picture or two, and then a later one counts.
        return [self._until_shown(at, pictures[n : n + 3]) for n, at in enumerate(times)]

    def expected(self) -> object:
        return self.twin.frame().pages

    def glass(self) -> object:
        return self.pico.screen.glass()

    def _until_shown(self, since: float, pictures: list[object]) -> float:
        for at, glass in self._shown:
            if at > since and glass in pictures:
                return at - since
        raise RuntimeError("the right picture never came")

    def _look(self) -> None:
        self._shown.append((self.pico.now_ms, self.glass()))

    def _repeat(self) -> None:
        if self.pico.now_ms - self._sent_at >= RESEND_MS:
            self._send()

    def _send(self) -> None:
        self._carry(self._line)
        self._sent_at = self.pico.now_ms

    def _now(self) -> int:
        return int(self.pico.now_ms)


def by_cable(image: Path, files: Mapping[str, bytes]) -> Times:
    pico = _powered_on(image, files)
    return clicks(Watched(pico, pico.to_send.extend))


def by_radio(image: Path, files: Mapping[str, bytes]) -> Times:
    pico = paired(image, files)
    return clicks(Watched(pico, RadioLine(pico).send))


def clicks(key: Watched) -> Times:
    rng = Random(1)
    times: Times = {"counter": key.spin(COUNTER_CLICKS), "hand": [], "wish": [], "beyond": []}
    key.ask("zero", moves=["ready", "back"], name="Maja")
    start, ring = key.twin.on_screen.cursor, key.spin(COUNTER_CLICKS)
    times["ring"] = [ms for n, ms in enumerate(ring, start + 1) if n % RING > 1]
    times["target"] = [ms for n, ms in enumerate(ring, start + 1) if n % RING <= 1]
    names = ["Maja", "Ola", "Sam", "Noor"]
    for number in range(HANDS):
        hand = rng.sample(load_deck("en").wishes, HAND_SIZE)
        key.ask("result", moves=["go_on"], total=3, says={"total": 3, "round": 1, "place": 1})
        give = {"moves": ["give"], "total": 3, "receivers": names, "labels": names, "rounds": 3}
        wishes = [[wish.text, wish.category] for wish in hand]
        times["hand"].append(key.ask("give", wishes=wishes, round=number % 3 + 1, **give))
        while len(key.twin.on_screen.answers) < HAND_SIZE:
            key.press()
        *between_wishes, beyond = key.spin(HAND_SIZE)
        times["wish"] += between_wishes
        times["beyond"].append(beyond)
    return times


class TimedKey:
    """A key for a finger to work, which times each press and the question that it brings."""

    def __init__(self, pico: Pico, laptop: Laptop) -> None:
        self.times: Times = defaultdict(list)
        self._pico, self._laptop, self._rng = pico, laptop, Random(1)

    def wait(self, ms: int) -> None:
        self._pico.skip(ms - _QUIET_MS)  # such as most of a reveal
        self._pico.wait(min(ms, _QUIET_MS))

    def do(self, gesture: Gesture) -> None:
        pico, sent_at = self._pico, self._laptop.sent_at
        if gesture != PRESS:
            pico.do(gesture)
            return
        script, views = list(edges(PRESS, self._rng)), len(sent_at)
        down = 1 + max(range(len(script) - 1), key=lambda edge: script[edge][2])
        pico.drive(script[:down])
        released_at = pico.now_ms  # the first edge: its bounce counts
        pico.drive(script[down:])  # which ends in a rest, so even a slow key has begun to draw
        pico.wait_until(lambda: pico.now_ms - pico.last_pixel_ms >= _QUIET_MS)
        if pico.last_pixel_ms < released_at:  # the next screen looks the same
            return
        is_move = len(sent_at) > views
        for row in ("press", "move" if is_move else "own press"):
            self.times[row].append(pico.last_pixel_ms - released_at)
        if is_move:
            self.times["question"].append(pico.last_pixel_ms - sent_at[views])


def game(image: Path, files: Mapping[str, bytes], until: Sequence[str]) -> Times:
    pico = _powered_on(image, files)
    laptop = Laptop(pico)
    key = TimedKey(pico, laptop)
    Hand(key, laptop.tap, patience_s=300).play_until(*until)
    return key.times


def latencies(image: Path, files: Mapping[str, bytes], until: Sequence[str]) -> Times:
    return by_cable(image, files) | game(image, files, until)


def _powered_on(image: Path, files: Mapping[str, bytes]) -> Pico:
    pico = Pico(image, files)
    pico.read_until(b"#wk")
    pico.wait_until(lambda: pico.screen.is_on)
    pico.wait(2 * _QUIET_MS)
    return pico


def summary(times: list[float]) -> str:
    nine_of_ten = quantiles(times, n=10, method="inclusive")[-1]
    return f"{median(times):.1f} / {nine_of_ten:.1f} / {max(times):.1f}"


def run() -> None:
    # Soft interrupts would lose clicks at this pace, and a lost click has no time.
    image, baseline = find_image(), baseline_files(WHOLE_FRAMES)
    w_image = find_w_image()
    with Pool(2) as pool:
        whole_game = pool.apply_async(latencies, (image, compiled_files(), ENDINGS))
        one_round = pool.apply_async(latencies, (image, baseline, ["result"]))
        radio = pool.apply(by_radio, (w_image, compiled_files()))
        both = one_round.get(), whole_game.get()
    print("| ms: median / 9 of 10 / slowest | Times | Baseline | wishkey |\n|---|---|---|---|")
    for row, title in ROWS.items():
        cells = " | ".join(summary(times[row]) for times in both)
        print(f"| {title} | {len(both[1][row])} | {cells} |")
    compare(both[1], radio)


def compare(cabled: Times, radio: Times) -> None:
    print(
        "\n| The same | Pico, by cable | Pico W, by radio | Ratio of medians |\n|---|---|---|---|"
    )
    for row in filter(radio.__contains__, ROWS):
        ratio = median(radio[row]) / median(cabled[row])
        print(f"| {ROWS[row]} | {summary(cabled[row])} | {summary(radio[row])} | {ratio:.2f} |")
