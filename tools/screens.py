"""Record a picture of every screen that a key can show: `make screens`.

The tests compare the key against these pictures, and the manual shows some of them.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from PIL import Image

from scorekey.drawing.oled.frame import PAGES, WIDTH, Frame
from scorekey.key import HINT_MS, PATIENCE_MS, SETTLE_MS, STUCK_MS, Key
from scorekey.radio.wireless_key import LOW_BATTERY, WEAK, WEAK_DBM, WirelessKey
from shared_rules import wire
from shared_rules.asks import ASKS, named
from wishkey.catalogue import languages
from wishkey.key_text import word_breaks
from wishkey.pictures.bitmaps import face_bitmap, wish_bitmap
from wishkey.pictures.faces import FACES
from wishkey.sim.simulated_key import new_key, power_on

FOLDER = Path(__file__).parent.parent / "tests" / "firmware" / "screens"
SHEET = Path(__file__).parent.parent / "docs" / "pictures" / "key-screens.png"
LARGE = FOLDER / "all_large.png"
TO_LOOK_AT = Path(__file__).parent.parent / "build" / "screens"  # in each language and size
_ACROSS = 7
_ON_SHEET = ["zero", "give_to", "give_review", "rank_middle", "count", "counter"]

_WISHES: list[list[Any]] = [
    ["Ride a dog sled under the northern lights", "pink"],
    ["A treehouse with a slide to the kitchen", "green"],
    ["Læra å bake blåbærbrød på øya", "orange"],
    ["Be the first to draw a map of a cave that nobody has seen, and get to name every room", None],
    ["Win a medal for kindness", "purple"],
]
_EMOJI = ["🐕🛷❄️", "🏡🌳🛝", "🍞🫐🏝️", "🗺️🔦🦇", "🏅💖"]
_PICTURES = {text: emoji for (text, _), emoji in zip(_WISHES, _EMOJI, strict=True)}
_FACES = {"Maja": "fox", "Ola": "frog", "Sam": "panda", "Noor": "octopus", "Bjørn": "lion"}
_GIVE = {"wishes": _WISHES, "receivers": ["Maja", "Maja", "Ola", "Ola"], "round": 1, "rounds": 3}
_RANK = {"wishes": _WISHES[:3], "middle": "choice"}
_COUNT = {"seat": 1, "stars": [10, 8, 7, 5], "ties": "dense", "total": 3}
_TALLY = {"names": ["Maja", "Ola", "Sam", "Noor"], "stars": [9, None, None, 6]}
_SAYS = {"says": {"name": "Maja", "total": 7, "round": 2, "place": 3}}
_PLAIN = [ask.name for ask in ASKS if ask.fields in ("", "says")]
_EARNED = {**_SAYS, "earned": [[4, _WISHES[0]]]}
_GUESS = {**_SAYS, "wishes": _WISHES[:3]}
_LONG_WORD = [["A machine for intergenerationalisation", "green"]]
_UNDO = {"moves": [named("gave").hold]}

TROUBLES = ["refused", "no_network", "no_address", "no_laptop", "broken", WEAK, LOW_BATTERY]

# Each screen: what the laptop asks (None for no laptop), the view's fields, and then gestures,
# where p presses, h holds, a digit turns, < turns back, w waits, s is stuck, !, $ and & refuse,
# and ? is a crash. A paired key has `radio` among its fields: its state, or its trouble. There,
# i is idle until a warning comes, and + and - are an unpairing that works and one that does not.
SCREENS: dict[str, tuple[str | None, dict[str, Any], str]] = {
    **{ask: (ask, _SAYS, "") for ask in _PLAIN},
    "update": ("something new", {}, ""),
    "counter": (None, {}, ""),
    "menu": (None, {}, "h"),
    "menu_zero": (None, {}, "h1p"),
    "menu_players": (None, {}, "h2p"),
    "menu_stars": (None, {}, "h2pp4"),
    "menu_other_stars": (None, {}, "h2pp4p"),
    "menu_points": (None, {}, "h2pp7p8p6p"),
    "menu_language": (None, {}, "h3p"),
    "menu_at_table": ("listen", _SAYS, "h"),
    "menu_large": ("listen", {**_SAYS, "large": False}, "h1ph1"),
    "name": ("name", {"people": [[1, "Maja"], [2, "Bjørn"]]}, "1"),
    "zero": ("zero", {"name": "Maja"}, ""),
    "table": ("zero", {"name": "Maja", "table": "★ Star"}, ""),
    "zero_reached": ("zero", {"name": "Maja"}, "3"),
    "zero_wrong": ("zero", {"name": "Maja"}, "1p"),
    "give_intro": ("give", _GIVE, ""),
    "give_read": ("give", _GIVE, "p"),
    "give_long_wish": ("give", _GIVE, "p3"),
    "give_long_wish_end": ("give", _GIVE, "p4"),
    "give_next": ("give", _GIVE, "pp"),
    "give_to": ("give", _GIVE, "ppp1"),
    "give_accents": ("give", _GIVE, "ppp2"),
    "give_again": ("give", _GIVE, "pppp"),
    "give_review": ("give", _GIVE, "p" * 10),
    "give_swap": ("give", _GIVE, "p" * 10 + "1p1"),
    "give_more": ("give", _GIVE, "ppppp"),
    "give_other": ("give", _GIVE, "ppp<"),
    "give_stuck": ("give", {**_GIVE, "round": 2}, "s"),
    "undo_gifts": ("gave", _UNDO, "h"),
    "rank_intro": ("rank", _RANK, ""),
    "rank_most": ("rank", _RANK, "p"),
    "rank_next": ("rank", _RANK, "pp"),
    "rank_middle": ("rank", _RANK, "ppp1"),
    "rank_review": ("rank", _RANK, "ppp1p2"),
    "rank_swap": ("rank", _RANK, "ppp1p1p"),
    "undo_stars": ("ranked", _UNDO, "h"),
    "speak": ("speak", {"wishes": [], "moves": ["show"]}, ""),
    "speak_show": ("speak", {"wishes": _WISHES[:1], "stars": 1, "moves": ["show"]}, ""),
    "speak_guessing": ("speak", {"wishes": [], "guessed": 2, "moves": ["show"]}, ""),
    "floor": ("floor", {**_SAYS, "is_next": True}, ""),
    "floor_other": ("floor", {**_SAYS, "is_next": False}, ""),
    "floor_sure": ("floor", {**_SAYS, "is_next": False}, "p"),
    "guess": ("guess", _GUESS, ""),
    "guess_this": ("guess", _GUESS, "1"),
    "listen": ("listen", _SAYS, ""),
    "listen_to": ("listen", {**_SAYS, "wishes": _WISHES[1:2], "stars": 2}, ""),
    "listen_hyphen": ("listen", {**_SAYS, "wishes": _LONG_WORD, "stars": 3}, ""),
    "earned": ("listen", {**_EARNED, "was_right": True}, ""),
    "earned_gift": ("listen", _EARNED, "1"),
    "earned_two": (
        "reveal",
        {**_SAYS, "earned": [[4, _WISHES[0]], [2, _WISHES[1]]], "was_right": False},
        "",
    ),
    "guessed": ("listen", {**_SAYS, "was_right": True}, ""),
    "reveal": ("reveal", _SAYS, ""),
    "count": ("count", _COUNT, ""),
    "count_reached": ("count", _COUNT, "2"),
    "count_together": ("count", {**_COUNT, "stars": [7, 5]}, ""),
    "count_wrong": ("count", _COUNT, "3p"),
    "tally_who": ("tally", _TALLY, ""),
    "tally_stars": ("tally", _TALLY, "p5"),
    "tally_check": ("tally", {**_TALLY, "stars": [9, 7, 8, 6], "moves": ["confirm"]}, ""),
    "tally_impossible": ("tally", {**_TALLY, "stars": [12, 12, 4, 4]}, ""),
    "finale": ("won", {**_SAYS, "finale": True}, ""),
    "no_laptop": ("floor", {}, "pw"),
    "refused": ("floor", {}, "p!"),
    "refused_storage": ("floor", {}, "p$"),
    "refused_still_writing": ("start", {**_SAYS, "moves": ["start"]}, "p&"),
    "crashed": (None, {}, "?"),
    **{f"wifi_{name}": (None, {"radio": name}, "i") for name in TROUBLES},
    **{f"warn_{name}": ("rank", {**_RANK, "radio": name}, "pi") for name in TROUBLES},
    "warn_on_ring": ("count", {**_COUNT, "radio": LOW_BATTERY}, "i"),
    "wifi_unanswered": ("floor", {"radio": "linked"}, "pw"),
    "menu_with_wifi": (None, {"radio": "linked"}, "h<"),
    "menu_wifi": (None, {"radio": "linked"}, "h<p1"),
    "wifi_joining": (None, {"radio": "joining"}, "h<p1p"),
    "wifi_linked": (None, {"radio": "linked"}, "h<p1p"),
    "forget_warning": (None, {"radio": "linked"}, "h<p2p"),
    "forget_sure": (None, {"radio": "linked"}, "h<p2pp"),
    "forgotten": (None, {"radio": "linked"}, "h<p2pp1p+"),
    "not_forgotten": (None, {"radio": "linked"}, "h<p2pp1p-"),
}


def paired_key(stored: dict[str, object], radio: str, model: str = "pico") -> WirelessKey:
    """Power on a paired key whose radio has this state, or this trouble."""
    key = power_on(WirelessKey, stored, 0, model)
    key.has_low_battery = radio == LOW_BATTERY
    state = "linked" if radio in (WEAK, LOW_BATTERY) else radio
    key.note_radio(state, "Home", None, WEAK_DBM if radio == WEAK else None)
    return key


def press_when_seen(key: Key, now_ms: int) -> None:
    """Press as if the screen had been up for a while, on a key whose clock stands still."""
    key.shown_at = now_ms - SETTLE_MS
    key.press(now_ms)


def pictured(view: dict[str, Any]) -> dict[str, bytes]:
    """Give a view's wishes and players their pictures, and return the bitmaps by their ids."""
    faces = {name: FACES[face] for name, face in _FACES.items()}
    view["faces"] = {name: (face.colour, name) for name, face in faces.items()}
    bitmaps = {name: face_bitmap(*face) for name, face in faces.items()}

    def with_picture(text: str, category: str | None) -> list[str | None]:
        picture = _PICTURES.get(text, "🤖")
        bitmaps[picture] = wish_bitmap(picture, category)
        return [text, category, picture]

    if "wishes" in view:
        view["wishes"] = [with_picture(*wish) for wish in view["wishes"]]
    if "earned" in view:
        view["earned"] = [[stars, with_picture(*wish)] for stars, wish in view["earned"]]
    return bitmaps


def key_showing(name: str, language: str = "en", large: bool = False, model: str = "pico") -> Key:
    ask, fields, gestures = SCREENS[name]
    stored: dict[str, object] = {"language": language, "large": large and not ask}
    paired = paired_key(stored, fields["radio"], model) if "radio" in fields else None
    key, now = paired or new_key(stored, 0, model), SETTLE_MS
    receive = paired.receive_by_radio if paired else key.receive
    view = {"id": "k", "lang": language, "turn": "1", "ask": ask, "moves": [], **fields}
    view["breaks"] = word_breaks([text for text, _ in fields.get("wishes", ())], language)
    view.setdefault("large", large)
    if ask and hasattr(key.painter, "pictures"):
        key.painter.pictures.update(pictured(view))
    if ask:
        receive(wire.encode(wire.TO_KEY, {"view": [0, 1], **view}), 0)
    for gesture in gestures:
        match gesture:
            case "p":
                press_when_seen(key, now)
            case "h":
                key.hold(now)
            case "<":
                key.turn(-1, now)
            case "w":
                key.tick(now + PATIENCE_MS)
            case "s":
                key.tick(now + STUCK_MS)
            case "!" | "$" | "&":
                view["refused"] = [
                    1,
                    {"!": "out_of_turn", "$": "storage", "&": "still_writing"}[gesture],
                ]
                receive(wire.encode(wire.TO_KEY, {"view": [0, 2], **view}), now)
            case "i":
                key.tick(now + 2 * HINT_MS)
            case "+" | "-" if paired:
                paired.note_unpairing(gesture == "+", now)
            case "?":
                key.report_crash("ValueError", now)
            case _:
                key.turn(int(gesture), now)
    return key


def picture(frame: Frame) -> Image.Image:
    rows = [page[x] >> bit & 1 for page in frame.pages for bit in range(8) for x in range(WIDTH)]
    return Image.frombytes("L", (WIDTH, 8 * PAGES), bytes(255 * lit for lit in rows)).convert("1")


def pictures(language: str = "en", large: bool = False) -> Iterator[tuple[str, Image.Image]]:
    for name in SCREENS:
        yield name, picture(key_showing(name, language, large).frame())


def large_sheet() -> Image.Image:
    return sheet([screen for _, screen in pictures(large=True)], _ACROSS, scale=1)


def sheet(screens: list[Image.Image], columns: int, scale: int = 2) -> Image.Image:
    width, height = WIDTH + 8, 8 * PAGES + 8
    page = Image.new("RGB", (columns * width, -(-len(screens) // columns) * height), "#6b3fc4")
    for number, screen in enumerate(screens):
        page.paste(screen, (number % columns * width + 4, number // columns * height + 4))
    return page.resize((page.width * scale, page.height * scale), Image.Resampling.NEAREST)


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    SHEET.parent.mkdir(parents=True, exist_ok=True)
    for old in FOLDER.glob("*.png"):
        if not old.name.startswith("round-"):
            old.unlink()
    drawn = dict(pictures())
    for name, screen in drawn.items():
        screen.save(FOLDER / f"{name}.png")
    sheet([drawn[name] for name in _ON_SHEET], 3).save(SHEET)
    large_sheet().save(LARGE)
    TO_LOOK_AT.mkdir(parents=True, exist_ok=True)
    for language in languages():
        for size in ("normal", "large"):
            every = [screen for _, screen in pictures(language, size == "large")]
            sheet(every, _ACROSS).save(TO_LOOK_AT / f"{language}-{size}.png")


if __name__ == "__main__":
    main()
