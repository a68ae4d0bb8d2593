"""Another MicroPython for a board that has one, with no button pressed and no file lost."""

import zipfile

import pytest

from scorekey import settings
from wishkey.boards.firmware import MAIN, compiled_files
from wishkey.boards.flash import file_backup
from wishkey.boards.remote import Remote

OLD = [1, 25, 0]
THEIRS = {
    settings.FILE: b'{"id": "k1", "counter": 3}',
    "lib/it's: blåbær?.bin": bytes(range(256)) * 9,
    "empty": b"",
}


@pytest.mark.slow
def test_an_old_micropython_is_updated_if_the_owner_agrees(pico, command, home):
    key = pico("pico", compiled_files() | THEIRS, OLD)
    succeeded, said = command("flash", typed=["1"], by_hand=True)
    assert succeeded and "has MicroPython 1.25.0 for the Raspberry Pi Pico" in said
    assert key.files() == compiled_files() | THEIRS and not list(home.glob("*.zip"))
    assert "Shall it get" not in command("flash", by_hand=True)[1]


@pytest.mark.parametrize(("typed", "by_hand"), [([""], True), (["1"], False)])
def test_it_stays_on_enter_and_with_nobody_to_ask(pico, command, home, typed, by_hand):
    key = pico("pico", compiled_files() | THEIRS, OLD)
    assert command("flash", "--board", "pico-w", typed=typed, by_hand=by_hand)[0]
    assert key.image == "pico" and not list(home.glob("*.uf2"))


@pytest.mark.slow
def test_a_w_gets_its_own_image_and_its_files_back_even_after_a_pulled_cable(
    pico, command, home, monkeypatch
):
    key, copy = pico("pico", compiled_files() | THEIRS), Remote.copy
    (key.flash / "lib" / "nothing").mkdir()
    with monkeypatch.context() as patch:
        patch.setattr(Remote, "copy", lambda to, files, _: copy(to, files, lambda _: key.unplug()))
        assert not command("flash", "--board", "pico-w", typed=["1"], by_hand=True)[0]
    assert key.image == "pico-w" and not {MAIN, *THEIRS} & set(key.files())
    [archive] = home.glob("*.zip")
    assert zipfile.ZipFile(archive).read(settings.FILE) == THEIRS[settings.FILE]
    key.plug_in()
    assert command("flash")[0]
    assert key.files() == compiled_files() | THEIRS and (key.flash / "lib" / "nothing").is_dir()
    assert not archive.exists()


def test_a_saved_file_never_replaces_a_newer_one_and_is_not_thrown_away(pico, command, home):
    key = pico("pico", compiled_files() | THEIRS)
    home.mkdir()
    with zipfile.ZipFile(file_backup.backup_path(key.flash.name[-4:].encode().hex()), "w") as saved:
        saved.writestr("empty", b"older")
    succeeded, said = command("flash")
    assert succeeded and "The saved ones stay in" in said and key.files()["empty"] == b""
    assert [zipfile.ZipFile(one).read("empty") for one in home.glob("*.zip")] == [b"older"]


def test_files_that_would_not_fit_stop_it_before_anything_changes(pico, command):
    songs = {f"song-{number}": b"la" for number in range(160)}  # each takes a block
    key = pico("pico", songs)
    succeeded, said = command("flash", "--board", "pico-w", typed=["1"], by_hand=True)
    assert not succeeded and "would not fit on a Pico W" in said
    assert (key.image, key.files()) == ("pico", songs)


def test_a_board_is_left_alone_if_its_files_cannot_be_saved(pico, command, monkeypatch):
    def full(archive, files):
        raise OSError

    monkeypatch.setattr(file_backup, "_write", full)
    key = pico("pico", THEIRS)
    assert "could not be saved" in command("flash", "--board", "pico-w", typed="1", by_hand=True)[1]
    assert (key.image, key.files()) == ("pico", THEIRS)


@pytest.mark.slow
@pytest.mark.parametrize("agrees", [False, True])
def test_a_micropython_too_old_for_a_key_is_refused_unless_it_is_updated(pico, command, agrees):
    pico("pico", version=[1, 22, 2])
    succeeded, said = command("flash", typed=["1"], by_hand=agrees)
    assert (succeeded, "a key needs 1.24 or newer" in said) == (agrees, not agrees), said
