from functools import cache
from itertools import combinations, product

import pypdfium2
import pytest
from PIL import ImageChops
from reportlab.lib.units import mm

from wishkey.catalogue import catalogue, languages
from wishkey.decks.loading import load_deck
from wishkey.printing.cards import CARD_HEIGHT, CARD_WIDTH, COLUMNS, ROWS
from wishkey.printing.document import PAPERS, Box
from wishkey.printing.kit import print_kit, print_warnings
from wishkey.printing.rules import gifts_by_round
from wishkey.printing.typeface import unprintable_letters
from wishkey.wish import CATEGORIES, LONGEST_WISH, Wish

ENGLISH = catalogue("en")
DIARIES = 8


def kit(wishes, say=ENGLISH, paper="a4", also=None):
    return list(pypdfium2.PdfDocument(print_kit(wishes, say, paper, also)))


@cache
def small_kit(language, paper):
    return kit([Wish("Fly 🦄")], catalogue(language), paper)


def text_of(page, box=None):
    area = (box.left, box.bottom, box.right, box.top) if box else ()
    # PDFium reports a hyphen at the end of a line as U+0002.
    return " ".join(page.get_textpage().get_text_bounded(*area).replace("\x02", "-").split())


def cards_of(page):
    sheet = Box(0, 0, *page.get_size()).centred(COLUMNS * CARD_WIDTH, ROWS * CARD_HEIGHT)
    return sheet.grid(COLUMNS, ROWS)


def picture(page, box=None, scale=1):
    """Return the page or a part of it in grey, as ink on black."""
    width, height = page.get_size()
    crop = (box.left, box.bottom, width - box.right, height - box.top) if box else (0, 0, 0, 0)
    return ImageChops.invert(page.render(scale, crop=crop, grayscale=True).to_pil().convert("L"))


def colour(page, box):
    width, height = page.get_size()
    crop = (box.left, box.bottom, width - box.right, height - box.top)
    return page.render(4, crop=crop).to_pil().convert("RGB").getpixel((1, 1))


@pytest.mark.slow
@pytest.mark.parametrize(("language", "also"), [("en", None), ("de", "fr")])
def test_every_wish_is_on_a_card_of_its_own(language, also):
    wishes, say = load_deck(language).wishes, catalogue(language)
    sheets = kit(wishes, say, also=also and catalogue(also))[1 : -DIARIES - 1]
    printed = [text_of(sheet, card) for sheet in sheets for card in cards_of(sheet)]
    wanted = [f"FR{w.text}{catalogue(also).worded(w).text}" if also else w.text for w in wishes]
    assert [text.replace(" ", "") for text in printed[: len(wishes)]] == [
        text.replace(" ", "") for text in wanted
    ]


@pytest.mark.parametrize(
    ("language", "also", "card"),
    [("es", None, "Un poni"), ("de", "es", "ES A pony Un poni"), ("es", "es", "ES A pony Un poni")],
)
def test_a_familys_card_follows_the_kits_language_and_adds_another_if_it_can(language, also, card):
    pony = Wish("A pony", language="en", wordings=(("en", "A pony"), ("es", "Un poni")))
    wishes, say, also = [pony, Wish("Fly")], catalogue(language), also and catalogue(also)
    sheet = kit(wishes, say, also=also)[1]
    assert [text_of(sheet, one) for one in cards_of(sheet)[:2]] == [card, "Fly"]
    assert [one.details for one in print_warnings(wishes, say, also)] == [{"count": 1}] * bool(also)


def test_two_of_the_longest_wordings_stay_whole_in_their_own_halves():
    first, second = "W" * LONGEST_WISH, "M" * LONGEST_WISH
    wish = Wish(first, wordings=((None, first), ("de", second)))
    sheet = kit([wish], also=catalogue("de"))[1]
    upper, lower = cards_of(sheet)[0].inset(2.5 * mm).split(33.5 * mm)
    assert (text_of(sheet, upper).count("W"), text_of(sheet, lower).count("M")) == (200, 200)


def test_a_deck_s_own_category_is_named_since_it_has_no_symbol_of_its_own():
    sheet = kit([Wish("Fly", "Travel"), Wish("Swim", "pink")])[1]
    assert [text_of(sheet, card) for card in cards_of(sheet)[:2]] == ["Travel Fly", "Swim"]


def test_a_card_shows_its_own_picture():
    sheet = kit([Wish("Fly", "pink", emoji) for emoji in "🍅🥦"])[1]
    tomato, broccoli = (
        colour(sheet, Box(card.centre, card.top - 19 * mm, 3, 3)) for card in cards_of(sheet)[:2]
    )
    assert tomato[0] > tomato[1] + 50
    assert broccoli[1] > broccoli[0] + 20


def test_cards_that_look_alike_store_their_picture_once():
    few, many = ([Wish("Fly", "pink", "🦄🏰🐉")] * count for count in (1, 100))
    assert len(print_kit(many, ENGLISH)) - len(print_kit(few, ENGLISH)) < 100 * 150


def test_the_backs_are_all_alike_and_lie_behind_the_cards():
    backs = kit([])[2]
    for card in cards_of(backs):
        assert colour(backs, Box(card.left - 2, card.middle, 3, 3)) == (0x3A, 0x2A, 0x8F)
        red, _, blue = colour(backs, Box(card.centre + 3 * mm, card.middle, 2, 2))
        assert red > blue + 100  # the golden key


@pytest.mark.parametrize("language", languages())
def test_the_rules_the_cards_and_the_diaries_credit_their_pictures(language):
    rules, cards, _, diary, *_ = small_kit(language, "letter")
    for page in (rules, cards, diary):
        assert all(words in text_of(page) for words in ("Twemoji", "Twitter, Inc.", "CC BY 4.0"))


@pytest.mark.parametrize(("wishes", "blanks"), [(0, 16), (13, 3), (14, 18)])
def test_blanks_fill_the_last_sheet_and_are_at_least_three(wishes, blanks):
    pages = kit([Wish(f"Wish {number}") for number in range(wishes)])
    assert sum(text_of(page).count("Your own wish") for page in pages) == blanks


@pytest.mark.parametrize(("language", "paper"), [("de", "a4"), *product(languages(), ["letter"])])
def test_every_page_fits_its_paper_within_a_printer_s_margins(paper, language):
    for page in small_kit(language, paper)[:4]:
        width, height = page.get_size()
        assert sorted((width, height)) == pytest.approx(PAPERS[paper], abs=0.01)
        left, top, right, bottom = picture(page).getbbox()
        assert min(left, top, width - right, height - bottom) > 6 * mm


@pytest.mark.parametrize("language", languages())
def test_the_kit_s_own_words_need_no_stand_in(language):
    assert not any(
        unprintable_letters(text) for text in catalogue(language).section("print").values()
    )
    rules, _, *others = small_kit(language, "letter")
    assert not any("[?]" in text_of(page) for page in (rules, *others))


def test_every_cut_is_marked_in_the_margin():
    sheet = kit([])[1]
    cards = cards_of(sheet)
    for x in {card.left for card in cards} | {cards[-1].right}:
        assert picture(sheet, Box(x - 2, cards[0].top + 3 * mm, 4, 2 * mm)).getbbox()
    for y in {card.top for card in cards} | {cards[-1].bottom}:
        assert picture(sheet, Box(cards[0].left - 5 * mm, y - 2, 2 * mm, 4)).getbbox()


@pytest.mark.parametrize("text", ["W" * LONGEST_WISH, "WWWWWWWW " * 22, "🦄" * LONGEST_WISH])
def test_the_longest_wish_stays_whole_inside_its_frame(text):
    sheet = kit([Wish(text, "pink")])[1]
    inside = text_of(sheet, cards_of(sheet)[0].inset(3 * mm)).replace("-", "").replace(" ", "")
    assert inside == text.replace(" ", "").replace("🦄", "[?]")


def test_categories_differ_in_shape_so_that_black_and_white_will_do():
    wishes = [Wish("Fly", category, "🦄") for category in (*CATEGORIES, None)]
    sheet, shapes = kit(wishes)[1], []
    for card in cards_of(sheet)[: len(wishes)]:
        badge = Box(card.left + 7 * mm, card.top - 7.1 * mm, 0, 0).centred(4.4 * mm, 4.4 * mm)
        shapes.append(picture(sheet, badge, 8).resize((64, 64)).point(lambda ink: 255 * (ink > 70)))
    for one, other in combinations(shapes, 2):
        assert ImageChops.difference(one, other).histogram()[255] > 0.05 * 64 * 64


@pytest.mark.parametrize("text", ["<b>R&D</b>", "(a\\b) %%EOF", "Čáhci øy", "Море", "Ήλιος"])
def test_a_player_s_text_is_printed_as_it_stands(text):
    assert text in text_of(kit([Wish(text)])[1])
    assert print_warnings([Wish(text)], ENGLISH) == ()


@pytest.mark.parametrize("language", languages())
def test_a_letter_that_the_typeface_lacks_is_marked_explained_and_warned_of(language):
    wishes, say = [Wish("Pet a 猫")], catalogue(language)
    sheet = text_of(small_kit(language, "letter")[1])
    assert "Fly [?]" in sheet
    assert " ".join(say("print.cards.stand_in", mark="[?]").split()) in sheet
    (warning,) = print_warnings(wishes, say)
    assert "猫" in warning.explain(say)


def test_a_full_table_gets_a_diary_each_with_slots_and_a_points_track():
    diaries = [text for page in kit([]) if "belongs to" in (text := text_of(page))]
    assert len(diaries) == DIARIES
    assert diaries[0].count("4 stars") == 2
    assert " ".join(map(str, range(16))) in diaries[0]


def test_the_rules_work_their_examples():
    rules = text_of(kit([])[0])
    assert "earn 3, 3, 2, and 1" in rules
    assert "earn 3, 3, 1, and 1" in rules


@pytest.mark.parametrize(
    ("players", "gifts"),
    [
        (3, ["2 cards to each of the others"]),
        (4, ["1 card to each of the others"]),
        (5, ["1 card to each of the others"]),
        (7, ["Round 1: to 1, 2, 3, 4", "Round 2: to 1, 2, 5, 6", "Round 3: to 3, 4, 5, 6"]),
    ],
)
def test_the_rules_say_whom_to_give_to(players, gifts):
    assert gifts_by_round(players, ENGLISH) == gifts
    assert " ".join(gifts) in text_of(kit([])[0])


def test_the_same_deck_gives_the_same_bytes():
    assert print_kit([Wish("Fly")], ENGLISH, "a4") == print_kit([Wish("Fly")], ENGLISH, "a4")
