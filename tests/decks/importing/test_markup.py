import pytest

CARDS = [("Pet a llama", None), ("Camp on a glacier", None)]


@pytest.mark.parametrize(
    "text",
    [
        "- [x] Pet a [llama](https://example.org/a_(b))\n- [ ] **Camp** on a _glacier_",
        "1. **Pet a llama**\n2. Camp on a ~~hill~~ `glacier` ![done](tick.png)",
        "- [Pet a llama][zoo]\n- Camp on a&nbsp;<b>glacier</b>\n\n[zoo]: https://example.org",
        "---\ntitle: Ours\ntags:\n  - fun\n---\n\n- Pet a [[llama]]\n- Camp on a glacier",
        '+++\ntitle = "Ours"\n+++\nPet a llama\nCamp on a glacier',
        "<!-- to be\nsorted -->\n- Pet a llama\n- Camp on a glacier\n```\nnot this\n```",
        "# Ours\n\n> We add to this list.\n\n- Pet a llama\n- Camp on a\n  glacier",
        "# Ours\nSo far.\n| Wish | Done |\n|-|-|\n|*Pet a llama*|x|\n|Camp on a glacier||",
    ],
)
def test_markdown_gives_its_words_alone(cards, text):
    assert cards(text, "ours.md") == CARDS


def test_pasted_markdown_is_known_by_its_content(cards):
    assert cards("1. **Pet** a llama\n2. Camp on a *glacier*") == CARDS


def test_an_anki_export_loses_its_settings_and_its_html(cards):
    text = (
        "#separator:Tab\n#html:true\n#tags column:2\n<i>Pet</i> a llama\t\nCamp on<br>a glacier\t"
    )
    assert cards(text, "notes.txt") == CARDS


def test_endless_markup_is_refused(refused):
    assert refused("- " + "![" * 1000, "ours.md") == ("too_elaborate", None)


@pytest.mark.parametrize("filename", ["pasted", "ours.md"])
@pytest.mark.parametrize("form", ["{}", "- [x] {}", "| {} | 5 |"])
@pytest.mark.parametrize("struck", ["~~Own a kite~~", "~~Own a **kite**~~ (bought)"])
def test_a_wish_that_is_crossed_out_is_left_out(cards, warned, filename, form, struck):
    text = "\n".join(map(form.format, ["Pet a llama", struck, "Camp on a glacier"]))
    assert cards(text, filename) == CARDS
    assert ("struck", 2) in warned(text, filename)
