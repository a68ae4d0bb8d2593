"""The house rules. The lobby's form, the checks, the record and the keys all follow this table."""

from collections import namedtuple

from shared_rules.ranking import MIDDLES
from shared_rules.scoring import TIES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

# `ask` is the question for which a key works with the rule, and so is sent it. The default is the
# boxed game's.
HouseRule = namedtuple("HouseRule", ("name", "values", "default", "ask"))

HOUSE_RULES = (
    HouseRule("rounds", range(1, 6), 3, None),
    HouseRule("paper", (False, True), False, None),  # the cards are real; only stars are entered
    HouseRule("ties", TIES, "dense", "count"),
    HouseRule("middle", MIDDLES, "choice", "rank"),
    HouseRule("guess", (False, True), False, None),  # listeners guess each speaker's favourite
    HouseRule("favourites", (False, True), False, None),  # a speaker shows only that one
    HouseRule("pair", (False, True), False, "give"),  # set by the table: two play against the deck
)

# Every key can play the defaults, and these. Never add to them.
_KNOWN_TO_ALL = ("ties=competition", "middle=2", "middle=3")


def is_allowed(rule: HouseRule, value: object) -> bool:
    return type(value) is type(rule.default) and value in rule.values


def for_scoring() -> list[HouseRule]:
    """Return the rules that `scoring.points_under` goes by. A key remembers them."""
    return [rule for rule in HOUSE_RULES if rule.ask == "count"]


def needed(rules: "Mapping[str, object]") -> list[str]:
    """Return what a key must say that it `knows` to play by these rules."""
    return [word for rule in HOUSE_RULES for word in _words(rule, [rules[rule.name]])]


def known() -> list[str]:
    return [word for rule in HOUSE_RULES for word in _words(rule, list(rule.values))]


def _words(rule: HouseRule, values: list[object]) -> list[str]:
    words = [f"{rule.name}={value}".lower() for value in values if value != rule.default]
    return [word for word in words if rule.ask and word not in _KNOWN_TO_ALL]
