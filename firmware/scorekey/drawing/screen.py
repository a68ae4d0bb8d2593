"""A screen as data, which a painter draws. Each kind of display has one painter."""

from collections import namedtuple

from shared_rules.scoring import RING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, Protocol

    # One position of the dial. It begins with the number of the choice that it shows, or of the
    # mark on the ring. The rest is the painter's own.
    Page = tuple[Any, ...]

    class Frame(Protocol):
        words: list[str]  # what it says, title first, for screen readers and tests

        def changes_from(self, old: Any) -> object:
            """Work out, and keep, what its display must be sent after showing `old`."""

    class Painter(Protocol):
        def name(self, name: str, large: bool) -> str:
            """Return a name that leaves room for other words in its line."""

        def lay_out(self, screen: "Screen", large: bool) -> Sequence[Page]: ...

        def paint(self, screen: "Screen", page: Page, large: bool, hint: str) -> Frame:
            """Draw a page. A `hint` takes the title's place."""


# The kinds of screen
NOTICE = 0  # a `title` and a `text`
CARDS = 1  # one of `choices` at a time, under a `title`; a `count` is the stars that it would get
MENU = 2  # `choices` as a list
TARGET = 3  # the ring, to be turned to `count`; `choices` has a text for on the way, and for there
COUNTER = 4  # the ring alone, with a short `text`

# A choice is a text, which a colour and a picture may follow. A colour is a wish's category (None
# if it has none) or "#rrggbb". The screen's own `colour` and `picture` are the face of the player
# whom it is about, or empty. `name` says which question or message it is.
Screen = namedtuple("Screen", "kind name title text choices count colour picture breaks")

ON_RING = tuple((number,) for number in range(RING))  # the pages of a ring
