import pytest

from tests.slow import slow_except
from tools.drivers.seeded_table import play_until, seat, seeded_table, step
from wishkey.bots.characters import CHARACTERS
from wishkey.catalogue import catalogue, languages
from wishkey.decks.packs import themes_of
from wishkey.engine.setup import Rules
from wishkey.table.bot_seats import characters
from wishkey.table.seating import Kind
from wishkey.web.table.game.remarks import confession, remark


@pytest.mark.parametrize("language", slow_except(languages(), "en"))
def test_remarks_quote_the_favourite_hint_truly_and_never_repeat(language):
    table, said = seeded_table(language=language), []
    seat(table, [Kind.PHONE] + [Kind.BOT] * 7, Rules(rounds=5))
    play_until(table, "give")
    say, bots = table.say, characters(table)
    while (view := table.view).phase != "end":
        text = remark(view, bots, themes_of, say)
        assert (text is not None) == (view.phase == "reveal" and view.speaker in bots)
        if text:
            (last, _), *_, (top, _) = view.round.shown[view.speaker]
            assert top.text in text
            for kind, wish in (("love", top), ("dislike", last)):
                for name, line in say.section(f"bot.{kind}").items():
                    assert line not in text or name.partition(".")[0] in themes_of(wish)
            said.append(text)
        step(table)
    assert len(set(said)) == len(said) == 35
    hints = [
        line for kind in ("love", "miss", "dislike") for line in say.section(f"bot.{kind}").values()
    ]
    times = [sum(line in text for text in said) for line in hints]
    assert max(times) == 1 and sum(times) >= 30


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("bot", CHARACTERS.values(), ids=CHARACTERS)
def test_every_taste_has_its_words(bot, language):
    say = catalogue(language)
    tables = [f"{kind}.{theme}" for kind in ("love", "miss") for theme in bot.loves]
    tables += [f"dislike.{bot.dislikes}", f"category.{bot.categories[0]}"]
    assert all(say.section(f"bot.{name}") for name in tables)
    assert all(say(f"theme.{one}") in confession(bot, say) for one in (*bot.loves, bot.dislikes))
