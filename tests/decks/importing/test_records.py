import json

import pytest
import yaml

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
    assert cards(yaml.dump(json.loads(json.dumps(document)), sort_keys=False), "ours.yml") == CARDS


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
        ("[" * 100_000, ("damaged", None)),
        ("[]", ("empty", None)),
    ],
    ids=lambda value: str(value)[:30],
)
def test_broken_json_is_refused_at_its_row(refused, text, refusal):
    assert refused(text, "deck.json") == refusal


TEXTS = ["Pet a llama", "Camp on a glacier", "Fly in a balloon"]
PLAIN = [(text, None) for text in TEXTS]


@pytest.mark.parametrize(
    "document",
    [
        {"title": "Høstferien", "color": "BLUE", "listContent": [{"text": t} for t in TEXTS]},
        {"name": "Ours", "description": "For rainy days", "entries": TEXTS, "tags": ["fun"]},
        {"title": "Later", "body": "\n".join(f"- {t}" for t in TEXTS), "labels": [{"name": "x"}]},
        [{"name": "The big autumn pack", "things": [{"label": t, "n": 1} for t in TEXTS]}],
        {f"item{n}": {"navn": text, "status": "åpen"} for n, text in enumerate(TEXTS)},
        {"meta": {"made": "today"}, "data": {"todos": [{"title": t, "id": t[:2]} for t in TEXTS]}},
        {"records": [{"id": "r1", "fields": {"Wish": text}} for text in TEXTS]},
        [{"title": text, "steps": ["Ask a grown-up to help"], "tags": ["a"]} for text in TEXTS],
        [{"text": TEXTS[0]}, {"Wish": TEXTS[1]}, TEXTS[2]],
        {"lists": [{"name": "Doing"}], "cards": [{"name": text, "desc": ""} for text in TEXTS]},
    ],
)
def test_the_wishes_are_found_among_a_documents_titles_and_labels(cards, document):
    assert cards(json.dumps(document), "export.json") == PLAIN


def test_a_record_without_a_wish_is_reported(warned):
    assert warned('[{"text": "Fly"}, {"category": "pink"}]') == [("no_wish", 2)]


@pytest.mark.parametrize(
    ("document", "answer"),
    [
        ({"whiteCards": TEXTS, "blackCards": [{"text": "Who ate _?"}]}, "whiteCards"),
        ([{"name": "Zoo", "plans": TEXTS[:1]}, {"name": "Trips", "plans": TEXTS[1:]}], "plans"),
    ],
)
def test_lists_that_could_be_either_are_asked_about(cards, guessed, document, answer):
    assert guessed(json.dumps(document)) == {"list": TEXTS[0]}
    assert [text for text, _ in cards(json.dumps(document), list=answer)] == TEXTS


@pytest.mark.parametrize("filename", ["ours.yaml", "pasted"])
def test_yaml_keeps_its_words_and_loses_its_comments(cards, filename):
    text = "- wish: No\n  done: yes # not yet\n# - wish: Never\n- wish: >\n    Fly\n    high\n"
    assert cards(text, filename) == [("No", None), ("Fly high", None)]


@pytest.mark.parametrize(
    "texts", [['"Hamlet" on stage', "Fly"], ["Learn: to fly", "Swim", "Sing a song"]]
)
def test_a_typed_list_may_be_called_yaml(cards, texts):
    assert cards("".join(f"- {t}\n" for t in texts), "ours.yml") == [(t, None) for t in texts]


@pytest.mark.parametrize("record", [{"a": "Fly", "b": "Row"}, {"text": {"a": "Fly", "b": "Ro"}}])
def test_fields_with_an_equal_claim_are_a_guess(guessed, record):
    assert guessed(json.dumps([record])) == {"column": "Fly"}


@pytest.mark.parametrize(
    ("wishes", "groups", "field"),
    [("cards", "lists", "idList"), ("tasks", "columns", "column_id")],
)
def test_a_boards_cards_take_the_names_of_their_lists(cards, warned, wishes, groups, field):
    board = {
        groups: [{"id": 1, "name": "Soon"}, {"id": 2, "name": "Later"}],
        wishes: [{"name": t, field: 1 + n // 2, "idMembers": ["m"]} for n, t in enumerate(TEXTS)],
        "history": [{"type": "rename", "data": {"list": {"name": "Old"}}}]
        if wishes == "cards"
        else [],
    }
    assert cards(json.dumps(board)) == [*zip(TEXTS, ["Soon", "Soon", "Later"], strict=True)]
    assert ("unread_sheet", 1) in warned(json.dumps(board))


@pytest.mark.parametrize("other", [{"calls": ["Why _?"]}, {"calls": [[["Why", {}]]]}, {"old": []}])
def test_the_key_of_the_only_list_that_is_read_is_no_category(cards, warned, other):
    assert cards(json.dumps(other | {"responses": TEXTS})) == PLAIN
    warnings = warned(json.dumps(other | {"responses": TEXTS}))
    assert (("unread_sheet", 1) in warnings) == ("calls" in other)


@pytest.mark.parametrize("form", ["- {}", "wishes:\n- title: {}", '["{}"]'])
def test_a_link_gives_its_words(cards, form):
    assert cards(form.format("Pet a [llama](https://example.org)"), "ours.yml") == PLAIN[:1]


@pytest.mark.parametrize("body", ["", "We add to this now and then."])
@pytest.mark.parametrize("item", ["- {}", "  - title: {}\n    price: 5"])
def test_a_list_may_stand_in_front_matter(cards, body, item):
    items = "\n".join(map(item.format, TEXTS))
    assert cards(f"---\nTitle: Ours\ntags: [a, b]\nitems:\n{items}\n---\n{body}", "a.md") == PLAIN


def test_another_list_in_front_matter_is_named_and_left_out(cards, warned):
    text = "---\naliases: [Our list, The list]\n---\n- Pet a llama"
    assert (cards(text, "a.md"), warned(text, "a.md")) == (PLAIN[:1], [("unread_sheet", 1)])


LAUGHS = "a0: &a0 [Fly]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [{f'{{a: *a{n}}}, ' * 9}]\n" for n in range(20)
)


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        (LAUGHS, ("too_elaborate", None)),
        ("[" * 100 + "]" * 100, ("too_elaborate", None)),
        ("- wish: Fly\n wish: Swim", ("broken_yaml", 2)),
    ],
    ids=["aliases", "depth", "indent"],
)
def test_endless_or_broken_yaml_is_refused(refused, text, refusal):
    assert refused(text, "ours.yml") == refusal
