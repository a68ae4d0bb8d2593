import json

import pytest
from babel import Locale

from wishkey.catalogue import catalogue, languages
from wishkey.decks.checking import key_warnings
from wishkey.decks.importing.reading import read_deck
from wishkey.decks.importing.vocabulary import language_named
from wishkey.wish import Wish

BOTH = (("en", "A pony"), ("es", "Un poni"))
PONY = Wish("A pony", language="en", wordings=BOTH)
KITE = Wish("Una cometa", language="es")


def read(content, filename="pasted", **choices):
    return read_deck(content.encode() if isinstance(content, str) else content, filename, choices)


@pytest.mark.parametrize("language", languages())
def test_a_language_is_known_by_its_code_and_by_its_name_in_each(language):
    names = {Locale(one).languages[language] for one in languages()}
    for name in (*names, language, language.upper(), catalogue(language)("language.name")):
        assert language_named(name)[0] == language, name


@pytest.mark.parametrize(
    "header",
    [
        "en,es",
        "English, Español",
        "INGLES;espanol",
        "Wish (English),Wish (Spanish)",
        "Wish in English,Deseo en español",
        "text_en,text_es",
        "en_title,es_title",
        "textEn,textEs",
        "en-GB,es_MX",
        "English (UK),Spanish translation",
        "Wish,Deseo",
    ],
)
def test_a_row_is_one_wish_in_each_language_that_it_fills(header):
    mark = ";" if ";" in header else ","
    deck = read(f"{header}\nA pony{mark}Un poni\n{mark}Una cometa")
    assert (deck.wishes, deck.warnings) == ((PONY, KITE), ())


@pytest.mark.parametrize(
    ("content", "filename"),
    [
        ("| en | es |\n|--|--|\n| **A pony** | Un poni |\n| | Una cometa |", "ours.md"),
        ("English\tSpanish\nA pony\tUn poni\n\tUna cometa", "pasted"),
        (json.dumps([dict(BOTH), {"es": KITE.text}]), "ours.json"),
        (json.dumps([{"text": dict(BOTH)}, {"text": {"es": KITE.text}}]), "ours.json"),
        (json.dumps({"pony": dict(BOTH), "kite": {"es": KITE.text}}), "ours.json"),
        ("- en: A pony\n  es: Un poni\n- es: Una cometa", "pasted"),
    ],
)
def test_every_format_with_columns_or_keys_may_name_languages(content, filename):
    assert read(content, filename).wishes == (PONY, KITE)


def test_a_workbook_and_a_single_record_do_too(workbook):
    rows = [["Our wishes"], [], ["English", "Español"], ["A pony", "Un poni"], [None, KITE.text]]
    assert read(workbook(Ours=rows), "ours.xlsx").wishes == (PONY, KITE)
    assert read(json.dumps([dict(BOTH)]), "ours.json").wishes == (PONY,)


def test_a_plain_column_is_the_wish_as_written_and_the_others_keep_their_jobs():
    header = "Nr,Español,Category,Text,Picture,English,Notes"
    deck = read(f"{header}\n1,Un poni,green,Hest,🐴,A pony,Brown\n2,Volar,,Fly,,Fly,")
    assert deck.wishes == (
        Wish("Hest", "green", "🐴", wordings=((None, "Hest"), *BOTH)),
        Wish("Fly", language="en", wordings=(("en", "Fly"), ("es", "Volar"))),
    )
    assert [one.details["text"] for one in deck.warnings] == ["Notes"]


@pytest.mark.parametrize(
    "content", ["Español\nUna cometa", "Wish (Spanish)\nUna cometa", "es,category\nUna cometa,"]
)
def test_one_column_gives_the_wishes_their_language(content):
    deck = read(content, "ours.csv")
    assert (deck.wishes, deck.warnings) == ((KITE,), ())


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ("No,Wish\n1,A pony\n2,A kite", ["A pony", "A kite"]),
        ("Wish no.,Wish\n1,A pony\n2,A kite", ["A pony", "A kite"]),
        ("Regalo,De\nUna bici roja,Abuela\nUn poni,Papá", ["Una bici roja", "Un poni"]),
        ("Idée de cadeau,Prix\nUn vélo,90", ["Un vélo"]),
        ("Wish,Text\nA pony,With a long mane", ["A pony"]),
        ("Wish,Language\nOrder an ice cream,French", ["Order an ice cream"]),
        ("Maths,English,Art\nDo sums,Read Emma,Paint it", ["Do sums", "Read Emma", "Paint it"]),
        ("Ideas,French,Art\nA den,Order tea,Paint it", ["A den", "Order tea", "Paint it"]),
        ("Spanish\nGuitar\nChess", ["Spanish", "Guitar", "Chess"]),
        ("En gave\nEn hest", ["En gave", "En hest"]),
        ("# French\n- Order tea\n# German\n- Buy bread", ["Order tea", "Buy bread"]),
    ],
)
def test_a_word_that_only_looks_like_a_language_gives_none(content, texts):
    wishes = read(content, "ours.csv" if "," in content else "pasted").wishes
    assert [(one.text, one.language, one.wordings) for one in wishes] == [
        (text, None, ()) for text in texts
    ]


def test_languages_beside_an_unknown_column_are_a_guess_that_an_option_undoes(cards, guessed):
    table = "Maths,English,French\nDo long sums,Read Emma,Order tea"
    assert guessed(table) == {"column": "Read Emma"}
    assert [name for _, name in cards(table, column="1+2+3")] == ["Maths", "English", "French"]


def test_each_wording_is_held_to_the_limit_and_checked_against_a_key(refused):
    assert refused(f"en,de\nA pony,{'Pony ' * 50}") == ("long_wish", 2)
    (warning,) = key_warnings(read(f"en,de\nA pony,{'Ein Pony ' * 20}").wishes)
    assert warning.name == "warning.many_screens" and "Ein Pony" in warning.details["text"]


@pytest.mark.parametrize("first", ["Mejor futbolista", "Devenir cycliste", "Bli journalist"])
def test_a_first_wish_that_only_ends_like_a_title_is_kept(cards, first):
    assert cards(f"{first}\nA pony\nA kite")[0] == (first, None)
    assert cards("Majas juleliste\nA pony\nA kite")[0] == ("A pony", None)


def test_no_language_s_header_word_takes_a_common_english_key():
    records = [{"name": "A pony", "meta": "From Maja", "sort": "1"}, {"name": "A kite"}]
    assert read(json.dumps(records)).wishes == (Wish("A pony"), Wish("A kite"))
