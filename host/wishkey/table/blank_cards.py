"""Blank cards: three for the table and one for each seat, written in secret and kept if liked."""

from collections.abc import Container
from dataclasses import replace

from wishkey.catalogue import Catalogue, catalogue, languages
from wishkey.decks.deck import Deck
from wishkey.decks.shelf import Shelf
from wishkey.engine.views import TableView
from wishkey.refusal import Refusal
from wishkey.store.decks import OwnDeck
from wishkey.table.seating import BLANK_CARDS, Kind, Seat, Seating
from wishkey.wish import LONGEST_WISH, Wish, tidy

_DECK_NAME = "keep.deck"


def written(seating: Seating) -> list[str]:
    return [text for text in (*seating.blanks, *(seat.blank for seat in seating.seats)) if text]


def approved(seating: Seating) -> Seating:
    """Leave out the seats' cards to which the host has not said yes."""
    seats = (
        one if one.blank == one.approved_blank else replace(one, blank="") for one in seating.seats
    )
    return replace(seating, seats=tuple(seats))


def write(seating: Seating, number: object, text: str) -> Seating:
    """Write one of the table's cards. No text erases it."""
    if type(number) is not int or number not in range(BLANK_CARDS):
        raise Refusal("bad_request")
    blanks = (*seating.blanks[:number], _checked(text), *seating.blanks[number + 1 :])
    return replace(seating, blanks=blanks)


def write_own(seating: Seating, seat: int, text: str) -> Seating:
    language = seating.seats[seat].reads
    return seating.with_seat(seat, blank=_checked(text), blank_language=language, declined="")


def with_their_writers(old: Seating, new: Seating) -> Seating:
    """Erase each seat's own wish that a change may have parted from whoever wrote it."""
    before = {seat.id: seat for seat in old.seats}
    for number, seat in enumerate(new.seats):
        if seat.blank and seat.id in before and not _is_same_writer(old, before[seat.id], seat):
            new = new.with_seat(number, blank="")
    return new


def _is_same_writer(old: Seating, was: Seat, now: Seat) -> bool:
    holder, person = now.away or now.holder, now.person and now.person.id
    # The laptop never shows a wish again, and still lets it be rewritten or erased.
    if holder != (was.away or was.holder) and holder.kind is not Kind.SCREEN:
        return False
    if was.person and was.typed_name:
        return person == was.person.id
    # The nameless may give a name, but one from another seat is another player's.
    return not any(one.person and one.typed_name and one.person.id == person for one in old.seats)


def erased(seating: Seating, folded: Container[str]) -> Seating:
    """Erase the cards whose case-folded texts these are."""

    def kept(text: str) -> str:
        return "" if text.casefold() in folded else text

    seats = tuple(
        replace(seat, blank=kept(seat.blank), approved_blank=kept(seat.approved_blank))
        for seat in seating.seats
    )
    blanks = tuple(map(kept, seating.blanks))
    return replace(seating, seats=seats, blanks=blanks)


def to_keep(shelf: Shelf, view: TableView) -> dict[str, bool]:
    """Return the texts that an ended game's players wrote, and whether each has been kept."""
    # A game does not mark its blanks: they are its cards with no category, and from no deck.
    texts = sorted(text for text, wish in _cards(view).items() if wish.category is None)
    if not texts:
        return {}
    ours = _family_deck(shelf)
    others = [shelf.own.by_text(deck) for deck in shelf.own.listed() if deck != ours]
    others += shelf.in_play("") if shelf.only else []
    kept = shelf.own.by_text(ours) if ours else {}
    return {
        text: text.casefold() in kept
        for text in texts
        if not any(text.casefold() in deck for deck in others)
    }


def keep(shelf: Shelf, view: TableView, say: Catalogue, only: str | None = None) -> None:
    """Put one of them, or else all, in the family's deck, which is made if need be."""
    for text, is_kept in to_keep(shelf, view).items():
        if is_kept or only not in (None, text):
            continue
        wish = _cards(view)[text]
        if deck := _family_deck(shelf):
            shelf.own.add_wish(deck, text, "", wish.picture or "", wish.language)
        else:
            shelf.own.keep(Deck(say(_DECK_NAME), (wish,)))


def _cards(view: TableView) -> dict[str, Wish]:
    cards = [gift.wish for round_ in view.rounds for gift in round_.gifts]
    cards += [wish for round_ in view.rounds for _, wish in round_.discards]
    return {wish.written: wish for wish in cards}


def _family_deck(shelf: Shelf) -> OwnDeck | None:
    names = {catalogue(language)(_DECK_NAME) for language in languages()}
    return next((deck for deck in shelf.own.listed() if deck.name in names), None)


def _checked(text: str) -> str:
    text = tidy(text)
    if len(text) > LONGEST_WISH:
        raise Refusal("wish_too_long", most=LONGEST_WISH)
    return text
