"""The data folder under the Microsoft Store's Python. A symbolic link plays its redirection."""

import pytest

from tests.running import Laptop
from wishkey.store.home import home, store_python_folder

pytestmark = pytest.mark.linux


@pytest.fixture
def private(tmp_path, monkeypatch):
    monkeypatch.delenv("WISHKEY_HOME")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    package = tmp_path / "Packages/PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0"
    folder = package / "LocalCache/Local/wishkey"
    folder.mkdir(parents=True)
    return folder


def test_another_python_finds_the_games_unless_it_has_its_own(private, tmp_path):
    assert home() == store_python_folder() == private
    (tmp_path / "wishkey").mkdir()
    assert (home(), store_python_folder()) == (tmp_path / "wishkey", None)


def test_play_says_where_the_data_really_is(private, tmp_path):
    (tmp_path / "wishkey").symlink_to(private)
    with (tmp_path / "said").open("w") as said, Laptop(stderr=said):
        assert f"Your games and decks are in {private}" in (tmp_path / "said").read_text()
