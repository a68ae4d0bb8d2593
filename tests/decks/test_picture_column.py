"""Importing pictures."""

import pytest

from wishkey.decks.importing.reading import read_deck

PICTURED = [("A pony", "🐴🌈"), ("Sleep in a tent", None), ("Fly to the moon", "🚀")]
FILES = {
    "a.csv": "text,picture\nA pony,🐴🌈\nSleep in a tent,\nFly to the moon,🚀",
    "first.csv": "Bilde;Ønske\n🐴 🌈;A pony\n;Sleep in a tent\n🚀;Fly to the moon",
    "odd.csv": "Summer plans,Emoji\nA pony,🐴🌈\nSleep in a tent,\nFly to the moon,🚀",
    "both.csv": "Idea,Image,Emoji\nA pony,a.png,🐴🌈\nSleep in a tent,b.png,\nFly to the moon,,🚀",
    "wide.csv": "Green,Pink,Picture\nA pony,,🐴🌈\n,Sleep in a tent,\n,Fly to the moon,🚀",
    "headless.csv": "🐴🌈,A pony\n,Sleep in a tent\n🚀,Fly to the moon",
    "a.md": "|Wish|Picture|\n|-|-|\n|A pony|🐴🌈|\n|Sleep in a tent||\n|Fly to the moon|🚀|",
    "a.json": '[{"picture": ["🐴", "🌈"], "text": "A pony"}, {"text": "Sleep in a tent"},'
    '{"text": "Fly to the moon", "picture": "\\ud83d\\ude80"}]',
    "a.yaml": "- wish: A pony\n  picture: 🐴🌈\n- wish: Sleep in a tent\n  picture: null\n"
    "- wish: Fly to the moon\n  picture: 🚀",
}


def pictures(content, filename="a.csv"):
    data = content.encode() if isinstance(content, str) else content
    return [(wish.text, wish.picture) for wish in read_deck(data, filename).wishes]


@pytest.mark.parametrize("name", FILES)
def test_pictures_are_read_from_every_kind_of_table(name):
    assert pictures(FILES[name], name) == PICTURED


def test_pictures_are_read_from_a_workbook(workbook):
    assert pictures(workbook(Ours=[("Wish", "Picture"), *PICTURED]), "a.xlsx") == PICTURED


@pytest.mark.parametrize(
    "cell", ["https://example.org/a.png", "my best pony.jpg", "🐴🐴🐴🐴", "??", "🐴!"]
)
def test_what_is_no_picture_gets_a_warning_and_loses_no_wish(cell, warned):
    content = f"Name,Picture\nPony,{cell}\nKite,🪁"
    assert pictures(content) == [("Pony", None), ("Kite", "🪁")]
    assert ("bad_picture", 2) in warned(content, "a.csv")


@pytest.mark.parametrize("header", ["", "Mood,Plan\n", "Card,Plan\n", "Picture,Plan\n"])
def test_a_column_of_emoji_is_not_taken_for_wishes_or_categories(header, cards):
    read = cards(header + "🐴,Ride a pony\n🐴,Groom a foal\n🐴,Win a race", "a.csv")
    assert read[-3:] == [("Ride a pony", None), ("Groom a foal", None), ("Win a race", None)]


def test_ticks_and_ratings_are_no_pictures():
    assert pictures("A pony,✅,⭐⭐\nA kite,❌,⭐") == [("A pony", None), ("A kite", None)]


def test_a_wish_with_a_bare_comma_stays_whole_beside_its_picture():
    content = "text,picture\nPizza, tacos and cake,🍕\nA kite, a red one"
    assert pictures(content) == [("Pizza, tacos and cake", "🍕"), ("A kite, a red one", None)]


def test_wishes_that_stand_under_the_word_picture_are_not_lost():
    assert pictures("Picture,Price\nA stormy sea,100") == [("A stormy sea", None)]
