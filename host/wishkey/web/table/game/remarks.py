"""What a bot says of its ranking. It hints at its tastes, and repeats no hint in a game."""

from collections import Counter
from collections.abc import Iterable, Mapping
from textwrap import shorten

from wishkey.bots.characters import Character, ThemesOf
from wishkey.catalogue import Catalogue
from wishkey.engine.views import Phase, TableView
from wishkey.wish import Wish

_LONGEST_QUOTE = 60


def remark(
    view: TableView, bots: Mapping[int, Character], themes_of: ThemesOf, say: Catalogue
) -> str | None:
    """Return the speaker's words if it is one of `bots`, which are by seat, and has shown all."""
    if view.phase is not Phase.REVEAL or view.speaker not in bots:
        return None
    talk, said = _Talk(say, themes_of), ""
    for round_ in view.rounds:  # all that was said before, so as not to say it again
        for seat in dict.fromkeys(gift.receiver for gift in round_.gifts):
            if seat in bots:
                said = talk.about(bots[seat], [wish for wish, _ in round_.shown[seat]])
    return said


def confession(bot: Character, say: Catalogue) -> str:
    loves = say.join(say(f"theme.{theme}") for theme in bot.loves)
    return say("bot.confession", loves=loves, dislike=say(f"theme.{bot.dislikes}"))


class _Talk:
    def __init__(self, say: Catalogue, themes_of: ThemesOf) -> None:
        self._say, self._themes_of = say, themes_of
        self._times_said: Counter[str] = Counter()

    def about(self, bot: Character, ranked: list[Wish]) -> str:
        """`ranked` runs from the fewest stars up."""
        top, themes = ranked[-1], self._themes_of(ranked[-1])
        loved = [theme for theme in themes if theme in bot.loves and bot.dislikes not in themes]
        if loved:
            opening, hints = "loved", [f"love.{theme}" for theme in loved]
        elif not themes and top.category == bot.categories[0]:
            opening, hints = "loved", [f"category.{top.category}"]
        else:
            opening, hints = "closest", [f"miss.{theme}" for theme in bot.loves]
        quote = shorten(self._say.worded(top).text, _LONGEST_QUOTE, placeholder="…")
        lines = [self._least_said([opening]).format(wish=quote), self._unsaid(hints)]
        if bot.dislikes in self._themes_of(ranked[0]):
            lines.append(self._unsaid([f"dislike.{bot.dislikes}"]))
        return " ".join(filter(None, lines))

    def _least_said(self, tables: Iterable[str]) -> str:
        lines = [line for name in tables for line in self._say.section(f"bot.{name}").values()]
        line = min(lines, key=self._times_said.__getitem__)
        self._times_said[line] += 1
        return line

    def _unsaid(self, tables: Iterable[str]) -> str:
        line = self._least_said(tables)
        return line if self._times_said[line] == 1 else ""
