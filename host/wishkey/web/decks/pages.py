"""The pages of the decks: choosing what is in play, reading one, and taking it away as a file."""

from collections import Counter
from collections.abc import Collection, Mapping

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from wishkey.catalogue import catalogue
from wishkey.decks.categories import folded
from wishkey.decks.checking import check_not_empty, key_warnings, size_warnings
from wishkey.decks.deck import LONGEST_CATEGORY, MOST_BYTES, by_text
from wishkey.decks.packs import box_in, every_wording, packs_in
from wishkey.decks.shelf import Shelf
from wishkey.refusal import Refusal
from wishkey.store.decks import OwnDeck
from wishkey.web.decks import importing, jobs
from wishkey.web.framework.pages import Pagination, download, page, room_of, size_asked
from wishkey.web.framework.worker import Worker
from wishkey.wish import CATEGORIES, Wish

BUILTIN = "builtin"  # in an address, where the family's decks have their numbers

_WISHES_A_PAGE = 48  # which fills the last row, at two, three, four or six across
_CATEGORIES_A_PAGE = 40
_LONGEST_MENU = 30  # every wish has its own menu of categories; with more, they are typed
_MOST_SUGGESTED = 200

_printer, _writer = Worker(), Worker()  # two, so that saving a deck never waits for a long print


async def shelf(request: Request) -> Response:
    household = room_of(request).household
    language, mix = household.say.language, household.shelf.mix
    readers = {one for table in room_of(request).tables.all for one in table.seating.readers}
    counts = Counter(
        wish.category
        for deck in household.shelf.in_play(language, readers)
        for wish in deck.values()
    )
    spelt = {folded(one): one for one in (*CATEGORIES, *counts)}
    spelt |= {folded(one): one for one in mix.left_out if folded(one) not in spelt}
    search = request.query_params.get("find", "")
    words = search.strip().casefold()
    found = [one for one in spelt.values() if words in household.say.category(one).casefold()]
    paging = Pagination.from_request(request, len(found), _CATEGORIES_A_PAGE)
    in_play = len(household.shelf.pool(language, readers).chosen)
    return page(
        request,
        "decks/shelf.html",
        decks={one: household.shelf.own.first(one, 3) for one in household.shelf.own.listed()},
        builtin=box_in(language),
        packs=packs_in(language),
        only=household.shelf.only,
        mix=mix,
        search=search,
        paging=paging,
        categories={one: counts[one] for one in found[paging.part]},
        left_out={spelt[folded(one)] for one in mix.left_out},
        report=importing.report_of(request.query_params.get("added", "")),
        hidden=household.shelf.hidden_texts(language),
        in_play=in_play,
        print_warnings=size_warnings(in_play),
        most_bytes=MOST_BYTES,
    )


def _deck(request: Request) -> tuple[OwnDeck | None, str, Mapping[int, Wish]]:
    """Return the deck at an address (None if it is built in), its title, and its wishes by id."""
    household, name = room_of(request).household, request.path_params["deck"]
    language = household.say.language
    if built_in := {BUILTIN: box_in(language), **packs_in(language)}.get(name):
        title = household.say(f"packs.name.{'box' if name == BUILTIN else name}")
        return None, title, dict(enumerate(built_in.wishes))
    deck = household.shelf.own.get(int(name) if name.isdecimal() and len(name) < 20 else None)
    return deck, deck.name, household.shelf.own.wishes(deck)


def _language_asked(request: Request, name: str) -> str | None:
    return catalogue(code).language if (code := request.query_params.get(name)) else None


def _playable(shelf: Shelf, deck: OwnDeck | None, wishes: Mapping[int, Wish]) -> Collection[Wish]:
    return shelf.playable(shelf.own.by_text(deck) if deck else by_text(wishes.values())).values()


def _searched(wish: Wish) -> str:
    return "\n".join(every_wording(wish.id) if wish.id else wish.texts).casefold()


async def show(request: Request) -> Response:
    household, search = room_of(request).household, request.query_params.get("find", "")
    deck, title, wishes = _deck(request)
    removed = household.shelf.own.removed(deck) if deck else {}
    listed, words = {**wishes, **removed}, search.strip().casefold()
    found = [number for number, wish in listed.items() if words in _searched(wish)]
    found.sort(reverse=deck is not None)  # what was just added comes first
    paging = Pagination.from_request(request, len(found), _WISHES_A_PAGE)
    printed = len(_playable(household.shelf, deck, wishes))
    counts = Counter(wish.category for wish in wishes.values())
    common = {category for category, _ in counts.most_common(_MOST_SUGGESTED)}
    categories = dict.fromkeys([None, *CATEGORIES, *(one for one in counts if one in common)])
    return page(
        request,
        "decks/deck.html",
        deck=deck,
        deck_title=title,
        address=request.url.path,
        size=len(wishes),
        worded_in=_language_asked(request, "in") if deck else None,
        search=search,
        paging=paging,
        wishes=[(n, listed[n], key_warnings([listed[n]])) for n in found[paging.part]],
        removed=removed,
        printed=printed,
        print_warnings=size_warnings(printed),
        categories=categories,
        has_menus=len(categories) <= _LONGEST_MENU,
        longest_category=LONGEST_CATEGORY,
        hidden=household.shelf.hidden(),
    )


async def export(request: Request) -> Response:
    household, ending = room_of(request).household, request.path_params["ending"]
    _, name, wishes = _deck(request)
    if ending not in ("csv", "json"):
        raise Refusal("no_such_deck")
    columns = jobs.as_columns(wishes.values())
    data = await _writer.do(request, jobs.write, name, columns, ending, household.say.language)
    return download(data, name, ending)


async def print_pdf(request: Request) -> Response:
    """Print the deck at the address, or else all that is in play."""
    household, name = room_of(request).household, request.path_params.get("deck")
    language, size = household.say.language, size_asked(request)
    if name:
        deck, title, all_wishes = _deck(request)
        wishes = _playable(household.shelf, deck, all_wishes)
    else:
        wishes = household.shelf.pool(language).chosen.values()
    check_not_empty(len(wishes))
    order = jobs.as_columns(wishes), language, size, _language_asked(request, "also")
    pdf = await _printer.do(request, jobs.print_pdf, *order)
    return download(pdf, "wishkey" if name in (None, BUILTIN) else title, "pdf")


ROUTES: list[BaseRoute] = [
    Route("/decks", shelf),
    Route("/decks/print", print_pdf),
    Route("/decks/{deck}", show),
    Route("/decks/{deck}/print", print_pdf),
    Route("/decks/{deck}/export.{ending}", export),
]
