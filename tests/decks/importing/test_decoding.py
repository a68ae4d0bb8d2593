import codecs

import pytest

from wishkey.refusal import Refusal

LIST = "Lære å stå på ski\nSe Tromsø for 20 €\n"
CARDS = [("Lære å stå på ski", None), ("Se Tromsø for 20 €", None)]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_usual_encoding_gives_the_same_letters(cards, encoding):
    assert cards(LIST.encode(encoding)) == CARDS


def test_a_big_endian_mark_is_followed(cards):
    assert cards(codecs.BOM_UTF16_BE + LIST.encode("utf-16-be")) == CARDS


def test_two_norwegian_words_are_enough_for_windows_1252(cards):
    assert cards("Lære å".encode("cp1252")) == [("Lære å", None)]


def test_unmarked_utf_16_is_known_in_other_scripts_too(cards):
    text = "Увидеть море и горы в один день"
    assert cards(text.encode("utf-16-le")) == [(text, None)]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n", "\u2028", "\x85"])
def test_any_line_end_ends_one_row(cards, warned, end):
    assert cards(LIST.replace("\n", end)) == CARDS
    assert warned(end.join(["Fly", "Swim", "Fly"])) == [("repeat", 3)]


@pytest.mark.parametrize("debris", ["\0", "\ufeff", "\u200b", "\xa0"])
def test_invisible_debris_is_dropped(cards, debris):
    assert cards(LIST.replace("ski", f"ski{debris}") + "\x1a") == CARDS


@pytest.mark.parametrize("padding", [b"\x1a", b"\0" * 9])
def test_an_old_programs_padding_does_not_make_a_list_binary(cards, padding):
    assert cards(LIST.encode("cp1252") + padding) == CARDS


def test_decomposed_letters_are_composed(cards):
    assert cards("Ga\u030a langt") == [("Gå langt", None)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_an_encoding_that_the_file_shows_is_no_guess(guessed, encoding):
    assert guessed(LIST.encode(encoding)) == guessed(b"Fly\nSwim") == {}


@pytest.mark.parametrize(
    ("wish", "encoding"),
    [("Покататься на коньках", "cp1251"), ("Mieć żółwia", "Windows-1250"), ("Øve", "mac-roman")],
)
def test_a_guessed_encoding_quotes_a_wish_and_can_be_changed(cards, guessed, wish, encoding):
    data = f"Wish\nLego\n{wish}".encode(encoding)
    assert guessed(data) == {"encoding": data.decode("cp1252").split("\n")[2]}
    assert cards(data, encoding=encoding) == [("Lego", None), (wish, None)]
    assert guessed(data, encoding=encoding) == {}


def test_a_file_in_two_encodings_shows_its_wrong_letters_in_a_warning(guessed):
    assert guessed(LIST.encode() + "Gå på tur".encode("cp1252"))["encoding"].startswith("LÃ¦re")


@pytest.mark.parametrize("encoding", ["utf-8", "klingon", "base64", ""])
def test_an_encoding_that_cannot_read_the_file_is_refused(cards, encoding):
    with pytest.raises(Refusal, match="deck_encoding"):
        cards(LIST.encode("cp1252"), encoding=encoding)


def test_a_byte_that_no_encoding_has_is_refused(refused):
    assert refused(b"Fly\n\x81 danse") == ("encoding", None)


def test_a_terminals_colour_codes_are_no_part_of_a_wish(cards):
    assert cards("\x1b[1;32mA pony\x1b[0m\nA kite") == [("A pony", None), ("A kite", None)]


def test_an_encoding_that_failed_is_not_suggested(cards):
    with pytest.raises(Refusal) as caught:
        cards(b"Fly\n\x81 danse", encoding="cp1252")
    assert "cp850" in caught.value.details["choices"]
    assert "cp1252" not in caught.value.details["choices"]
