from wishkey.printing.typeface import BOLD, ROUNDED, Style, font_for, printable, unprintable_letters


def test_a_letter_with_a_plainer_form_is_printed_in_that_form():
    assert (printable("Ｆly ㎏"), unprintable_letters("Ｆly ㎏")) == ("Fly kg", [])


def test_a_name_that_the_rounded_typeface_cannot_spell_is_set_in_the_plain_one():
    assert [font_for(name, ROUNDED) for name in ("Åse", "Маша")] == [ROUNDED, BOLD]


def test_joiners_get_no_stand_in_of_their_own():
    assert printable("👩\u200d🚀\ufe0f") == "[?][?]"


def test_a_word_wider_than_the_line_is_broken_with_hyphens():
    style = Style(10)
    assert style.wrap("a mmmmmmm b", style.width("mmm-")) == ["a", "mmm-", "mmm-", "m b"]


def test_text_shrinks_before_a_word_is_broken():
    style = Style(14)
    width = 0.8 * style.width("midnattssol")
    assert style.fitted("midnattssol", width, 100).wrap("midnattssol", width) == ["midnattssol"]
    assert style.fitted("sol", width, 100) == style


def test_a_no_break_space_keeps_a_french_question_mark_with_its_word():
    style = Style(10)
    assert style.wrap("Qui gagne\xa0?", style.width("Qui gagne") + 1) == ["Qui", "gagne ?"]
