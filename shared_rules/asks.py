"""Everything that a seat can be asked, on a key or on a touch page. docs/wire.md explains each."""

from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container

# The first row whose `when` all holds is asked. Each word of it is a move that is on offer or,
# after an @, the game's phase or how things stand. A press makes whichever of `press` is on offer,
# and a hold makes `hold`, which always undoes something. `fields` are what a key is sent for it,
# beside the house rules. Words are parted by spaces, since one string costs a key the least.
Ask = namedtuple("Ask", ("name", "when", "press", "hold", "fields", "marks"))

SECRET = "secret"  # nobody else may see the screen
OPTIONAL = "optional"  # the game never waits for it, and a key that lacks it is not asked

REVEAL_MS = 4000  # how long the givers take to appear; a key or page waits so long to go on

_BACK, _TAKE_BACK = "back", "take_back"

ASKS = (
    # Before a seat
    Ask("hello", "@nameless", "", "", "", ""),
    Ask("update", "@outdated", "", "", "", ""),
    Ask("away", "come_back", "come_back", "", "says", ""),
    Ask("join", "join", "join", "", "", ""),
    Ask("audience", "@audience", "", "", "", OPTIONAL),
    Ask("spare", "@seatless", "", "", "", ""),
    # In the lobby
    Ask("name", "name", "name", "", "people", ""),
    Ask("zero", "ready", "ready", _BACK, "name table", ""),
    Ask("start", "start", "start", _BACK, "says", ""),
    Ask("ready", "@lobby", "", _BACK, "says", ""),
    # Something to do
    Ask("give", "give", "give", "", "wishes receivers labels round rounds", SECRET),
    Ask("rank", "rank", "rank", "", "wishes round", SECRET),
    Ask("speak", "leave_floor", "show hand_back", "leave_floor", "wishes stars guessed", ""),
    Ask("choose", "@choice", "", "", "says title heading options do fact", OPTIONAL),
    Ask("guess", "guess", "guess", "", "says wishes", OPTIONAL),
    Ask("floor", "take_floor", "take_floor", _TAKE_BACK, "says is_next", ""),
    Ask("nudge", "nudge", "nudge", _TAKE_BACK, "says", ""),
    Ask("tally", "enter", "enter confirm", "", "names stars", ""),
    Ask("count", "count", "count", "", "seat stars", ""),
    # Waiting, and going on
    Ask("gave", "@give", "", _TAKE_BACK, "", ""),
    Ask("ranked", "@rank", "", _TAKE_BACK, "", ""),
    Ask("reveal", "@reveal go_on", "go_on", _TAKE_BACK, "says earned was_right", ""),
    Ask("listen", "@speaker", "", _TAKE_BACK, "says wishes stars earned was_right", ""),
    Ask("shared", "@share", "", "", "", ""),
    Ask("counted", "@score", "", "", "says", ""),
    Ask("result", "@result", "go_on", "", "says", ""),
    # The end
    Ask("beat_deck", "rematch @beat_deck", "rematch", "", "says", ""),
    Ask("deck_won", "rematch @deck_won", "rematch", "", "says", ""),
    Ask("won", "rematch @winner @sole_winner", "rematch", "", "says", ""),
    Ask("won_together", "rematch @winner", "rematch", "", "says", ""),
    Ask("placed", "rematch", "rematch", "", "says", ""),
    Ask("rematch", "@end", "", "", "", ""),
)
_BY_NAME = {ask.name: ask for ask in ASKS}


def named(name: str) -> Ask:
    """Return an ask. One from a later wishkey is a reason to update."""
    return _BY_NAME.get(name) or _BY_NAME["update"]


def brought_up_by(facts: "Container[str]") -> Ask:
    return next(ask for ask in ASKS if all(word in facts for word in ask.when.split()))


def presses(ask: Ask, moves: "Container[str]") -> list[str]:
    """Return the moves on offer that take the game on from an ask."""
    return [move for move in ask.press.split() if move in moves]


def known() -> list[str]:
    """Return the asks that a key must say that it `knows`."""
    return [ask.name for ask in ASKS if OPTIONAL in ask.marks]
