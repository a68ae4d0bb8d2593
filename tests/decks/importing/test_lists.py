import pytest

WISHES = ["Fly a kite", "Bake bread, cakes and buns", "Own 1,000 books"]
CARDS = [(text, None) for text in WISHES]
PLAIN = "\n".join(WISHES)


@pytest.mark.parametrize("filename", ["pasted", "list.txt", "list.md", "list.csv"])
def test_each_line_is_a_wish_commas_and_all(cards, filename):
    assert cards(PLAIN, filename) == CARDS


@pytest.mark.parametrize(
    "mark",
    [
        *("- ", "-", "* ", "• ", "•\t", "\uf0b7\t", "– ", "  - ", "- [ ] ", "[x] ", "☐ ", "a) "),
        *("{}. ", "{}.", "{}) ", "({}) ", "{}: ", "{} - ", "#{} ", "{}.\t", "{} ", "{}\t"),
    ],
)
def test_bullets_and_numbers_are_not_part_of_a_wish(cards, mark):
    lines = [mark.format(number) + text for number, text in enumerate(WISHES, start=1)]
    assert cards("\n".join(lines)) == CARDS


def test_marks_may_be_mixed(cards):
    assert cards("- Fly a kite\n7. Bake bread, cakes and buns\n* Own 1,000 books") == CARDS


@pytest.mark.parametrize(
    "wishes",
    [
        ["17. mai i Bergen", "Se nordlyset", "Ri på hest"],
        ["17. mai i Bergen"],
        ["100 puppies", "3 wishes from a genie", "1 more hour of sleep"],
        ["2.5 metres of liquorice", "1.5 kilos of sweets"],
        ["-40 degrees for a day", "*Really* big cake", "#1 in the charts"],
        ["Sing, dance", "Run, jump"],
        ["Wish, hope and dream", "Family, friends and food", "Go far; come home"],
        ['"Hamlet" on stage', '"To be or not to be"', "Fly"],
        ["Fly", "**Meet a whale**", "Swim"],
        ["[Secret] A pony", "{Any} toy"],
        ["🦄", "Fly"],
        ["More time with friends, family", "Fly"],
        ["A trip with friends, family, and pets", "A bike that is red, green, or blue"],
        ["Eat apples,pears and plums"],
        ["Eat apples,pears", "Sing,dance", "Fly", "Swim", "Run"],
    ],
)
def test_what_only_looks_like_a_mark_or_a_table_stays_in_the_wish(cards, wishes):
    assert cards("\n".join(wishes)) == [(text, None) for text in wishes]


def test_only_one_mark_is_taken_off(cards):
    assert cards("1. 17. mai i Bergen\n2. Ri") == [("17. mai i Bergen", None), ("Ri", None)]
    assert cards("- 1. mai\n- 2. juledag") == [("1. mai", None), ("2. juledag", None)]


def test_empty_rows_rules_and_stray_spaces_are_nothing(cards, warned):
    text = "\n\n  Fly  a kite \n---\n\tBake bread, cakes and buns\t\n-\n\nOwn 1,000 books\n\n"
    assert (cards(text), warned(text)) == (CARDS, [])


@pytest.mark.parametrize("header", ["Wish", "TEXT", "Ønsker:", "My wish list", "Ønskeliste\n===="])
def test_a_header_is_not_a_wish(cards, warned, header):
    assert cards(f"{header}\n{PLAIN}") == CARDS
    assert warned(f"{header}\n{PLAIN}") == []


@pytest.mark.parametrize(
    "text",
    [
        f"# Summer\n{PLAIN}",
        f"Things we want to do:\n{PLAIN}",
        f"The Berg family's wishes\n\n{PLAIN}",
        f"Summer\nWish\n{PLAIN}",
        "Summer at the cabin\n" + "".join(f"- {text}\n" for text in WISHES),
    ],
)
def test_a_title_is_left_out_with_a_warning(cards, warned, text):
    assert cards(text) == CARDS
    assert warned(text) in ([("title", 1)], [("header_yes", 1)], [("headings_yes", 1)])


def test_a_line_that_may_be_a_title_is_kept_with_a_warning(cards, warned):
    text = f"Summer at the cabin\n\n{PLAIN}"
    assert cards(text) == [("Summer at the cabin", None), *CARDS]
    assert warned(text) == warned(f"By Maja\n{text}") == [("header_no", 1)]


@pytest.mark.parametrize(
    "text",
    [
        "# Ours\n## Familie\nFly\nSwim\n## Food\nTacos\nPizza",
        "Orange:\nFly\nSwim\n\nFood:\nTacos\nPizza",
        "**Family**\n- Fly\n- Swim\n**Food**\n- Tacos\n- Pizza",
        "FAMILY\n1. Fly\n2. Swim\nFood\n1. Tacos\n2. Pizza",
    ],
)
def test_a_heading_gives_its_category_to_the_wishes_below(cards, text):
    assert cards(text) == [
        ("Fly", "orange"),
        ("Swim", "orange"),
        ("Tacos", "Food"),
        ("Pizza", "Food"),
    ]


def test_the_four_categories_need_no_mark_to_be_headings(cards):
    assert cards("Rosa\nFly\nSkatter\nGull") == [("Fly", "pink"), ("Gull", "green")]


def test_a_code_fence_is_not_part_of_the_list(cards):
    assert cards(f"```text\n{PLAIN}\n```\n") == CARDS


@pytest.mark.parametrize(
    "wishes",
    [
        ["En hund", "1. mai på hytta", "2. juledag på ski", "Lære å stupe"],
        ["1. nyttårsdag i badstue", "2. påskedag på fjellet", "17. mai i Tromsø"],
        ["Ri", "1. premie i lotto", "Seile", "2. runde av cupen", "Fiske", "24. desember hver dag"],
        ["1 puppy", "A boat", "2 rabbits", "A drum", "3 days off school"],
        ["1 Xbox", "A tent", "2 Lego sets", "3 Barbies"],
        ["1. Juledag på ski", "Ri", "2. Pinsedag i båt", "17. Mai i Bodø"],
        ["Gift card", "A red bike"],
        ["Make a wish list", "Swim in a lake"],
        ["A deck of cards", "Swim in a lake"],
        ["LEGO", "A red bike", "A trip to the sea"],
        ["Fly a kite", "Swim far", "", "Own a pony", "Sing a song"],
    ],
)
def test_dates_amounts_and_first_lines_that_are_wishes_stay_whole(cards, wishes):
    assert cards("\n".join(wishes)) == [(text, None) for text in wishes if text]


def test_a_date_keeps_its_number_in_a_numbered_list(cards):
    assert [text for text, _ in cards("1. Ri\n2. Seile\n17. mai i Bodø")][1:] == [
        "Seile",
        "17. mai i Bodø",
    ]


@pytest.mark.parametrize(
    "title",
    [
        "Emmas ønskeliste",
        "Christmas list 2030",
        "Gift ideas",
        "Hva ønsker du deg?",
        "trip_plans",
        "Things we want to do",
        "Ting vi vil gjøre",
    ],
)
def test_a_first_line_that_names_the_list_is_no_wish(cards, title):
    assert cards(f"{title}\n{PLAIN}") == CARDS


GROUPED = [("Sove i telt", "Ute"), ("Fiske en ørret", "Ute"), ("Bygge en hule", "Inne")]


@pytest.mark.parametrize(
    "form",
    [
        "#{}\n{}\n{}\n#{}\n{}",
        "## {} ##\n\n* {}\n\n* {}\n\n## {} ##\n\n* {}",
        "{}\n---\n{}\n{}\n\n{}\n----\n{}",
        "== {} ==\n{}\n{}\n== {} ==\n{}",
        "[{}]\n{}\n{}\n\n[{}]\n{}",
        "{}\n- {}\n- {}\n\n{}\n- {}",
        "- {}\n  - {}\n  - {}\n- {}\n  - {}",
        "1. {}\n   a) {}\n   b) {}\n2. {}\n   a) {}",
        "#+TITLE: Planer\n* {}\n** TODO {}\n** DONE {}\n* {}\n** {}",
        "{}\n\t{}\n\t{}\n{}\n\t{}",
        "Dette snakket vi om i bilen.\n\n{}:\n- {}\n- {}\n\n{}:\n- {}\n\nMer kommer snart!",
    ],
)
@pytest.mark.parametrize("filename", ["pasted", "planer.md"])
def test_headings_are_known_however_they_are_typed(cards, form, filename):
    text = form.format("Ute", "Sove i telt", "Fiske en ørret", "Inne", "Bygge en hule")
    assert cards(text, filename) == GROUPED


@pytest.mark.parametrize(
    ("text", "option", "yes", "no"),
    [
        ("1 kitten\n2 ponies\n3 wishes", "numbers", "kitten", "1 kitten"),
        ("Summer plans\nFly a kite\nSwim", "header", "Fly a kite", "Summer plans"),
        ("Eventyr\nSykkel\nSlott\nPonni", "headings", "Sykkel", "Eventyr"),
        ("Ute\nSove i telt\n\nInne\nBygge en hule", "headings", "Sove i telt", "Ute"),
        (
            "- Norway\n  - See the midnight sun\n- Swim",
            "headings",
            "See the midnight sun",
            "Norway",
        ),
        ("Kite,ball and bat\nTea,jam and buns", "separator", None, "Kite,ball and bat"),
    ],
)
def test_what_could_be_either_is_asked_and_each_answer_works(cards, guessed, text, option, yes, no):
    assert guessed(text)[option] in text.split("\n")[0]
    assert cards(text, **{option: "no" if yes else "none"})[0][0] == no
    assert cards(text, **{option: "yes" if yes else "comma"})[0][0] == (yes or "ball and bat")


@pytest.mark.parametrize("top", ["Wish list\nKayaking", "# Ours\nkayaking", "kayaking"])
def test_a_first_wish_without_its_bullet_is_kept_as_a_guess(cards, guessed, top):
    text, first = f"{top}\n- [ ] Pet a llama\n- [x] Row a boat", top.split("\n")[-1]
    assert [wish for wish, _ in cards(text)] == [first, "Pet a llama", "Row a boat"]
    assert guessed(text) == {"headings": first}
    assert len(cards(text, headings="yes")) == 2


def test_a_plain_list_has_nothing_to_ask(warned):
    assert warned("Fly a kite\nLego\nSwim\nBake bread, cakes and buns") == []


def test_a_bullet_heads_only_what_is_indented_under_it(cards):
    text = "## Adventures\n- Ride a camel\n- Snow\n  - Build an igloo\n- Bungee jump\n"
    assert cards(text, headings="yes") == [
        ("Ride a camel", "pink"),
        ("Build an igloo", "Snow"),
        ("Bungee jump", "pink"),
    ]


@pytest.mark.parametrize(
    "note", ["  - brown, if possible", "  Ask Grandma first", "\t* Not too big"]
)
@pytest.mark.parametrize("more", ["", "\n  - Size 34 or larger"])
def test_an_indented_note_is_left_out_and_its_wish_kept(cards, guessed, note, more):
    text, quote = f"- A pony\n{note}\n- Roller skates{more}", note.strip("\t *-")
    assert cards(text, "ours.md") == [("A pony", None), ("Roller skates", None)]
    assert guessed(text) == {"notes": quote}
    assert cards(text, notes="no", headings="no")[:2] == [("A pony", None), (quote, None)]


@pytest.mark.parametrize("form", ["{}: {}", "- {}: {}", "{} - {}"])
def test_names_in_front_of_most_wishes_come_off_as_a_guess(cards, guessed, form):
    text = "\n".join([form.format("Maja", "a pony"), form.format("Ola Berg", "a red boat")])
    assert cards(text) == [("a pony", None), ("a red boat", None)]
    assert guessed(text) == {"names": cards(text, names="no")[0][0]}


def test_a_lone_name_in_front_stays_as_a_guess(cards, guessed):
    text = f"Maja: a pony\n{PLAIN}"
    assert guessed(text) == {"names": cards(text)[0][0]} == {"names": "Maja: a pony"}
    assert cards(text, names="yes") == [("a pony", None), *CARDS]


def test_a_number_that_may_belong_to_its_wish_is_asked_about(guessed):
    assert "numbers" in guessed("1. Ri\n2. Seile\n50. runde i cupen")
    assert "numbers" in guessed("1 Xbox\nA tent\n2 Lego sets\n3 Barbies")
    assert guessed("1. Ri\n2. Seile\n3. runde i cupen") == {}


def test_a_list_of_which_only_half_has_bullets_keeps_all_its_wishes(cards):
    more = ["Ride a horse", "A puppy of my own", "A kitten"]
    text = "\n".join([*WISHES, *(f"- {one}" for one in more)])
    assert cards(text) == [(one, None) for one in WISHES + more]
