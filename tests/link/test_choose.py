"""One ask serves every question to the table."""

import pytest

from scorekey.drawing.oled.painter import Painter
from scorekey.questions.dialogue import Dialogue
from scorekey.questions.playing import script
from scorekey.questions.words import Words
from tools.drivers.seeded_table import play_until, seat, seeded_table
from wishkey.boards.firmware import key_words
from wishkey.catalogue import languages
from wishkey.engine.game import Game
from wishkey.engine.moves import Move
from wishkey.engine.setup import Rules
from wishkey.engine.way import Choice, MoveRule, Way
from wishkey.link.key_view import key_view
from wishkey.room import Room
from wishkey.sim.finger import gestures
from wishkey.table.playing import play
from wishkey.table.seating import Kind
from wishkey.web.framework.pages import render
from wishkey.web.seat import page as seat_page


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("large", [False, True])
def test_a_guess_looks_the_same_by_either_ask(language, large):
    table = seeded_table(language=language)
    _, holder, _ = seat(table, [Kind.KEY] * 3, Rules(guess=True), ["Aleksandra Maria", "B", "C"])
    play_until(table, "share", steps=1)

    def screens(knows):
        view, words = key_view(table, holder, knows), Words(key_words(language), Painter())
        dialogue = Dialogue(lambda: script(view, words.at_table(view, large), 0), Painter(), large)
        return [dialogue.frame(at).words for at in range(len(dialogue.answers))]

    assert screens(["choose"]) == screens(["guess"])
    assert len(screens(["choose"])) > 3


def test_a_new_question_needs_nothing_of_keys_pages_or_bots(monkeypatch):
    class Snack(Way):
        rule = "snack"
        seat_moves = {"rank": ("snack",)}  # noqa: RUF012
        moves = {  # noqa: RUF012
            "snack": MoveRule(
                lambda game, seat: seat in game.round.rankings and seat not in picked,
                lambda game, seat, facts: picked.update({seat: facts["pick"]}),
                lambda game, seat, facts: {"pick": facts["pick"]},
            )
        }

        def choice(self, game):
            return Choice("snack", "pick", ("key.no", "key.yes"), about=1)

    picked, table = {}, seeded_table()
    monkeypatch.setattr("wishkey.table.table.new_game", lambda setup: Game(setup, [Snack()]))
    for name in ("title", "hint", "key_title", "key_heading"):
        monkeypatch.setitem(table.say.messages, f"choose.snack.{name}", "Cake, {name}?")
    holder, *_ = seat(table, [Kind.KEY, Kind.SCREEN, Kind.BOT])
    play_until(table, "rank", steps=1)
    assert set(picked) == {2}
    assert key_view(table, holder, ["guess"])["ask"] == "ranked"
    page = render("seat/body.html", table.say, **seat_page.context(Room(table), holder))
    assert "Cake, Ola?" in page and page.count('"do": "snack"') == 2

    view = key_view(table, holder, ["choose"])
    dialogue = Dialogue(
        lambda: script(view, Words(key_words("en"), Painter()), 0), Painter(), False
    )
    for gesture in gestures([view], Move("snack", view["turn"], {"pick": 1}), 0):
        dialogue.turn(gesture.clicks) if gesture.kind == "turn" else dialogue.press()
    play(table, holder, Move.from_json(dialogue.outcome | {"turn": view["turn"]}))
    assert picked[0] == 1
