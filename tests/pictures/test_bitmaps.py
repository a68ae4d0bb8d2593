import pytest

from scorekey.drawing.round import items
from scorekey.drawing.round.cards import RIBBON
from tests.slow import slow_except
from wishkey.decks.packs import builtin_deck, scene_of
from wishkey.pictures.bitmaps import FACE_SIDES, LARGEST, face_bitmap, wish_bitmap
from wishkey.pictures.emoji import emoji_of
from wishkey.pictures.faces import FACES


@pytest.mark.parametrize("every", slow_except([30, 1], 30))
def test_a_wishs_bitmap_is_small_enough_and_has_each_emoji_above_the_ribbon(every):
    for picture in [scene_of(one).picture for one in builtin_deck("en").wishes[::every]] + [
        "⬛" * 3
    ]:
        bitmap = wish_bitmap(picture, "green")
        pieces = items.pieces(bitmap)
        assert len(bitmap) <= LARGEST and len(pieces) == len(emoji_of(picture))
        for left, top, right, bottom, *_ in pieces:
            assert bottom <= RIBBON
            assert max(120 - left, right - 120) ** 2 + (120 - top) ** 2 <= 122**2, picture


def test_a_picture_with_no_artwork_has_no_pieces():
    assert wish_bitmap("words", None) == b""


def test_each_face_comes_in_both_sizes_centred_on_its_disc():
    for face in FACES.values():
        pieces = items.pieces(face_bitmap(*face))
        assert [(one[0] + one[2], one[3] - one[1]) for one in pieces] == list(FACE_SIDES)
