"""In which language to answer a request."""

import re

from babel import negotiate_locale
from starlette.requests import HTTPConnection

from wishkey.catalogue import Catalogue, languages, languages_by_code
from wishkey.room import Room
from wishkey.table.seating import Holder, Kind

_WITH_A_PAGE = (Kind.PHONE, Kind.SCREEN, Kind.TABLET, Kind.SIMULATED)
_ACCEPTED = re.compile(r"([a-z]+)[\w-]*\s*(?:;\s*q=(\d(?:\.\d*)?))?")
_LONGEST_HEADER = 200


def say_to(connection: HTTPConnection) -> Catalogue:
    """Return the language of the seat at an address, or else the one that the site picks."""
    room: Room = connection.app.state.room
    if token := connection.path_params.get("token"):
        for holder in (Holder(kind, token) for kind in _WITH_A_PAGE):
            if table := room.tables.holding(holder):
                return table.say_to(holder)
    return room.household.say_in(connection.app.state.language_of_stranger(connection))


def browser_language(connection: HTTPConnection) -> str:
    """Return the language that a browser likes best of those that there are, if any."""
    header = connection.headers.get("accept-language", "")[:_LONGEST_HEADER].lower()
    weighed = [(code, float(weight or 1)) for code, weight in _ACCEPTED.findall(header)]
    liked = [code for code, weight in sorted(weighed, key=lambda one: -one[1]) if weight]
    return negotiate_locale(liked, languages(), aliases=languages_by_code()) or ""
