import re
import shutil
from pathlib import Path
from string import Formatter

import pytest

import wishkey
from scorekey.drawing.oled.painter import Painter
from scorekey.drawing.oled.size import BESIDE_RING, COLUMNS, LINES
from scorekey.drawing.text import wrap
from scorekey.questions.words import Words
from wishkey import catalogue as catalogues
from wishkey.boards.firmware import board_files, key_words
from wishkey.catalogue import catalogue, languages, read_messages
from wishkey.cli.options import system_language
from wishkey.key_text import for_key, missing_letters

SOURCE = Path(wishkey.__file__).parent
WIDEST = {"name": "W" * 20, "others": "3 2 1 1 1 1 1", "stars": 16, "start": 12, "target": 15}
WIDEST |= {"total": 15, "points": 3, "round": 5, "rounds": 5, "count": 5, "place": 8, "number": 8}
WIDEST |= {"network": "W" * 32, "table": "W" * 12}
BESIDE_THE_RING = ("zero_turn", "zero_press", "count_turn", "count_press")
OVER_A_WISH = ("read", "give_to", "rank_most", "rank_next")  # beside a badge such as "♥ 2/5↓"


def fields(message):
    forms = [message] if isinstance(message, str) else message.values()
    return {name for form in forms for _, name, _, _ in Formatter().parse(form) if name}


@pytest.mark.parametrize("language", languages())
def test_every_message_is_translated_with_the_same_fields(language):
    english, other = read_messages("en"), read_messages(language)
    assert set(other) == set(english)
    assert {name: fields(other[name]) for name in other} == {n: fields(english[n]) for n in english}


def test_every_message_and_refusal_named_in_the_source_exists():
    source = "".join(
        path.read_text(encoding="utf-8")
        for end in ("py", "html")
        for path in SOURCE.rglob(f"*.{end}")
    )
    named = set(re.findall(r"""\bsay\(\s*["']([\w.]+)["']\s*[,)]""", source))
    named |= {f"refusal.{name}" for name in re.findall(r'Refusal\(\s*"(\w+)"', source)}
    assert len(named) > 200
    assert named - set(read_messages("en")) == set()


@pytest.mark.parametrize("language", languages())
def test_the_keys_words_fit_their_screens(language):
    words, overflowing = Words(key_words(language), Painter()), []
    for name in key_words(language):
        text = words(name, **WIDEST)
        title, _, body = text.partition("\n")
        if name in BESIDE_THE_RING:
            fits = len(wrap(text, BESIDE_RING)) <= LINES
        elif name == "counter_hint":
            fits = len(wrap(text, 9)) <= 2
        else:
            columns = COLUMNS - 7 * (name in OVER_A_WISH)
            fits = len(title) <= columns and len(wrap(body, COLUMNS)) <= LINES
        if not fits:
            overflowing.append(text)
    assert overflowing == []


@pytest.mark.parametrize("language", languages())
def test_the_keys_font_has_every_letter_of_its_words(language):
    words = [*key_words(language).values(), catalogue(language)("language.name")]
    assert missing_letters("".join(words).replace("\n", "")) == []


@pytest.mark.parametrize(
    ("text", "on_key"),
    [
        ("blåbær Żółć", "blåbær Żółć"),
        ("Việt", "Viêt"),
        ("ﬁne", "fine"),
        ("猫 👍🏽", "? ?"),
        ("한", "?"),
    ],
)
def test_a_letter_that_the_font_lacks_gets_a_stand_in(text, on_key):
    assert for_key(text) == on_key


@pytest.mark.parametrize(
    ("setting", "language"),
    [
        ("nb_NO.UTF-8", "nb"),
        ("nn:en", "nb"),
        ("Norwegian Bokmål_Norway.1252", "nb"),
        ("de_AT", "de"),
        ("fi_FI", "en"),
    ],
)
def test_the_language_follows_the_system(monkeypatch, setting, language):
    monkeypatch.setenv("LANGUAGE", setting)
    assert system_language() == language


@pytest.fixture
def finnish(tmp_path, monkeypatch):
    shutil.copytree(catalogues.FOLDER, tmp_path / "languages")
    (tmp_path / "languages" / "fi").mkdir()
    words = '[language]\nname = "Suomi"\ncodes = "fi"\n[key]\nmenu = "Valikko"\n'
    (tmp_path / "languages" / "fi" / "game.toml").write_text(words, encoding="utf-8-sig")
    monkeypatch.setattr(catalogues, "FOLDER", tmp_path / "languages")
    languages.cache_clear()
    yield
    languages.cache_clear()


def test_a_folder_of_data_is_a_new_language_on_the_laptop_and_the_key(finnish):
    assert catalogue("fi").join(["A", "B"]) == "A ja B"
    assert catalogue("fi")("lobby.start") == "Start"  # English, until it is translated
    assert "Valikko" in board_files()["scorekey/rare-words-fi.txt"].decode()
