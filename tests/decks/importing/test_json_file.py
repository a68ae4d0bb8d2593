import json

import pytest

CARDS = [("Fly a kite", "pink"), ("Ride a night train", "Travel")]
RECORDS = [{"text": text, "category": category} for text, category in CARDS]


@pytest.mark.parametrize(
    "document",
    [
        RECORDS,
        {"cards": RECORDS, "warnings": ["Not a wish"]},
        {"title": "Ours", "deck": {"wishes": RECORDS}},
        {"ours": RECORDS},
        {"a1": RECORDS[0], "a2": RECORDS[1]},
        [{"Ønske": text, "FARGE": category} for text, category in CARDS],
        [{"id": 7, "name": "Ola", "wish": text, "type": [kind]} for text, kind in CARDS],
        [{"sentence": text, "category": {"name": kind}, "id": 1} for text, kind in CARDS],
        [["text", "category"], *CARDS],
        CARDS,
        dict(CARDS),
        {category: [text] for text, category in CARDS},
        [{"category": category, "wishes": [text]} for text, category in CARDS],
        {"categories": [{"name": category, "cards": [text]} for text, category in CARDS]},
    ],
)
@pytest.mark.parametrize("filename", ["deck.json", "pasted"])
def test_every_usual_shape_gives_the_same_cards(cards, document, filename):
    assert cards(json.dumps(document, indent=2), filename) == CARDS


@pytest.mark.parametrize(
    "text", ['["Fly", "Swim"]', '[\n "Fly",\n "Swim"\n]', '{"1": "Fly", "2": "Swim"}']
)
def test_wishes_may_be_bare_strings(cards, text):
    assert cards(text) == [("Fly", None), ("Swim", None)]


@pytest.mark.parametrize("filename", ["deck.jsonl", "deck.json", "pasted"])
def test_json_lines_are_read_under_any_name(cards, filename):
    records = [{"link": "", "activity": text, "type": kind, "key": "123"} for text, kind in CARDS]
    assert cards("\n\n".join(map(json.dumps, records)), filename) == CARDS


def test_the_only_field_with_words_is_the_wish(cards):
    assert cards('[{"n": 1, "was": "Fly"}, {"n": 2, "was": "Swim"}]') == [
        ("Fly", None),
        ("Swim", None),
    ]


def test_one_record_is_a_deck_of_one(cards):
    assert cards(json.dumps(RECORDS[0])) == CARDS[:1]


def test_rows_are_lines_in_json_lines_and_places_in_a_list(warned):
    assert warned('{"text": "Fly"}\n\n{"text": "Fly"}\n{"text": null}') == [
        ("repeat", 3),
        ("no_wish", 4),
    ]
    assert warned('[\n\n"Fly",\n\n"Fly"]') == [("repeat", 2)]


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ('{"text": "Fly"}\n{"text": "Swim}\n', ("broken_json", 2)),
        ('[\n"Fly"\n"Swim"]', ("broken_json", 3)),
        ('[{"text": "Fly"}, {"category": "pink"}]', ("unclear_fields", 2)),
        ('[{"a": "Fly a kite", "b": "Own a pony"}]', ("unclear_fields", 1)),
        ('[{"text": {"en": "Fly", "nb": "Flyve"}}]', ("unclear_fields", 1)),
        ("[" * 100_000, ("damaged", None)),
        ("[]", ("empty", None)),
    ],
    ids=lambda value: str(value)[:30],
)
def test_broken_or_unclear_json_is_refused_at_its_row(refused, text, refusal):
    assert refused(text, "deck.json") == refusal
