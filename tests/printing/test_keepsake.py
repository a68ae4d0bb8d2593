import pypdfium2
import pytest

from tools.drivers.seeded_table import play_until, seat, seeded_table
from wishkey.catalogue import catalogue
from wishkey.engine.awards import awards
from wishkey.engine.setup import Rules
from wishkey.history.exporting import Format, exported
from wishkey.pictures.faces import FACES
from wishkey.table.seating import Kind

ENGLISH = catalogue("en")


@pytest.fixture(scope="module")
def game():
    table = seeded_table()
    seat(table, [Kind.SCREEN] * 4, Rules(3), ["Maja", "Ola", "Маша", "Čáhci"])
    play_until(table, "end")
    yield table.household.history.game(table.view.id)
    table.household.db.close()


@pytest.fixture(scope="module")
def page(game):
    return pypdfium2.PdfDocument(exported(game, Format.PDF, ENGLISH))[0]


def test_more_points_stand_higher_on_the_podium_and_equal_points_equally_high(game, page):
    text = page.get_textpage()
    # A name's last place in the upper half, below the headline, is on its step.
    heights = []
    for name in game.names:
        found = iter(text.search(name, match_case=True).get_next, None)
        bottoms = [text.get_charbox(start)[1] for start, _ in found]
        heights.append(min(low for low in bottoms if low > page.get_height() / 2))
    standings = list(zip(game.record["totals"], heights, strict=True))
    assert len(set(game.record["totals"])) > 1
    for points, height in standings:
        assert [other > height + 5 for _, other in standings] == [
            other > points for other, _ in standings
        ]


def test_every_player_is_shown_in_their_face_s_colour(game, page):
    image = page.render().to_pil().convert("RGB")
    areas = {"#" + bytes(colour).hex(): area for area, colour in image.getcolors(1 << 24)}
    assert {name for name, face in FACES.items() if areas.get(face.colour, 0) > 1000} == set(
        game.faces
    )


def test_it_has_every_award_s_title_and_credits_its_pictures(game, page):
    printed = page.get_textpage().get_text_bounded()
    titles = [ENGLISH(award.title) for award in awards(game.view, ())]
    assert titles
    assert [words for words in (*titles, ENGLISH("print.credit")) if words not in printed] == []
