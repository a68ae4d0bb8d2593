from urllib.parse import quote

import pytest

from tests import patient_http
from tools.drivers.seeded_table import seeded_table
from tools.drivers.served_app import served
from wishkey.pictures.emoji import emoji_svg
from wishkey.pictures.scenes import Scene


@pytest.fixture
def get():
    with served(seeded_table()) as app, patient_http.client(app.site.address) as client:
        yield lambda name: client.get(
            f"/art/{quote(name)}.svg", headers={"accept": "application/json"}
        )


def test_an_emoji_and_a_scene_are_served_as_svg(get):
    drawings = {"🇳🇴": emoji_svg("🇳🇴"), "beach/🐢👩\u200d🚀": Scene("beach", "🐢👩\u200d🚀").svg()}
    for name, svg in drawings.items():
        answer = get(name)
        assert (answer.headers["content-type"], answer.text) == ("image/svg+xml", svg)


def test_what_is_no_picture_is_refused(get):
    no_emoji = ["cat", " ", "\0", "1f422", "<script>", "🐢a", "🐢🐇🦊🦉", "🐢" * 300]
    wrong_shape = ["🐢🌊", "nowhere/🐢", "🐢/beach", "beach/🐢/🌊"]
    for name in [*no_emoji, *(f"beach/{one}" for one in no_emoji), *wrong_shape]:
        answer = get(name)
        assert answer.status_code == 404, name
        assert answer.json()["refused"] == "no_such_page", name
