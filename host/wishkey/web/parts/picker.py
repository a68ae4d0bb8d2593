"""The picture picker's side on the laptop: what it shows for a wish and a search."""

import unicodedata

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from wishkey.decks.categories import Spellings
from wishkey.decks.deck import LONGEST_CATEGORY
from wishkey.decks.picture_words import picture_words
from wishkey.pictures.emoji import emoji_of
from wishkey.web.framework.pages import page, room_of
from wishkey.wish import LONGEST_WISH, Wish, tidy

# Sent in place of emoji, so that the suggestion fits the words as they are when they arrive.
SUGGESTED = "suggested"
_MOST_FOUND = 40


def picture_meant(sent: str, text: str, language: str) -> str:
    return picture_words(language).suggest(text[:LONGEST_WISH]) if sent == SUGGESTED else sent


async def _show(request: Request) -> Response:
    language = room_of(request).table.say.language
    text, category, sent, search = (
        tidy(request.query_params.get(name, "")[:LONGEST_WISH])
        for name in ("text", "category", "picture", "find")
    )
    words, chosen = picture_words(language), emoji_of(picture_meant(sent, text, language))
    found = words.search(search) if search else [*words.search(text), *words.names]
    return page(
        request,
        "parts/picker_state.html",
        wish=Wish(text, Spellings().of(category[:LONGEST_CATEGORY]), "".join(chosen) or None),
        chosen=chosen,
        suggestion=emoji_of(words.suggest(text)),
        found=[*dict.fromkeys(found)][:_MOST_FOUND],
        name_of=lambda emoji: words.names.get(emoji) or unicodedata.name(emoji[0], "?").lower(),
    )


ROUTES: list[BaseRoute] = [Route("/picker", _show)]
