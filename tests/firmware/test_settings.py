import json
import os
from pathlib import Path

import pytest

from scorekey import pairing, settings
from wishkey.boards.firmware import ABOUT, board_files, write_files
from wishkey.boards.models import PICO

RELEASED = Path(__file__).parent / "released"


@pytest.fixture(autouse=True)
def flash(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_files({ABOUT: board_files()[ABOUT]}, tmp_path)


@pytest.mark.parametrize("version", [*range(1, settings.VERSION + 1), "92865d0"])
def test_the_settings_of_every_release_open_whole(version):
    text = (RELEASED / f"settings-{version}.json").read_bytes()
    stored, opened = json.loads(text), settings.parse(text, PICO)
    assert {name: opened[name] for name in stored} == stored | {"version": settings.VERSION}


@pytest.mark.parametrize("version", range(1, pairing.FORMAT + 1))
def test_the_pairing_of_every_release_opens_whole(version):
    Path(settings.PAIRING_FILE).write_bytes((RELEASED / f"radio-{version}.json").read_bytes())
    assert vars(pairing.load()) == {
        "network": "Blåbær 🫐",
        "password": " not a real one ",
        "secret": bytes(range(32)),
        "is_wpa3": True,
        "country": "NO",
        "port": 8799,
    }


@pytest.mark.parametrize(
    ("stored", "screen"),
    [({}, "ssd1306"), ({"screen": "ssd1309"}, "ssd1309"), ({"screen": "ssd1310"}, "ssd1306")],
)
def test_a_screen_is_an_ssd1306_unless_another_known_one_is_named(stored, screen):
    assert settings.complete(stored, PICO)["screen"] == screen


@pytest.mark.parametrize("text", [b"", b"{", b"[1]", b"\xff\xfe", b'{"counter": 16, "pins": 3}'])
def test_a_senseless_file_gives_a_new_keys_settings(text):
    opened = settings.parse(text, PICO)
    assert (opened["counter"], opened["pins"]) == (13, PICO["pins"])


def test_a_file_saved_by_a_windows_editor_reads_like_a_clean_one():
    assert settings.parse(b'\xef\xbb\xbf{\r\n "counter": 4\r\n}\r\n', PICO)["counter"] == 4


def test_fields_of_a_later_release_are_kept():
    settings.save(settings.parse(b'{"glow": [1], "pins": {"buzzer": 2, "sda": 8}}', PICO))
    assert settings.load()["glow"] == [1]
    assert settings.load()["pins"] == PICO["pins"] | {"buzzer": 2, "sda": 8}


def test_a_power_cut_during_a_save_leaves_the_old_settings(monkeypatch):
    settings.save(settings.complete({"counter": 4}, PICO))

    def cut(*_):
        raise SystemExit

    monkeypatch.setattr(os, "rename", cut)
    with pytest.raises(SystemExit):
        settings.save(settings.complete({"counter": 5}, PICO))
    assert settings.load()["counter"] == 4
