"""Prints all that the tables of asks and house rules answer. It runs on both interpreters."""

from shared_rules import asks, house_rules
from shared_rules.scoring import points_under


def answers():
    for ask in asks.ASKS:
        yield list(asks.named(ask.name)), asks.brought_up_by(ask.when.split()).name
        yield asks.presses(ask, ["go_on", "hand_back", "confirm"])
    yield asks.named("unheard_of").name, asks.known(), house_rules.known()
    yield [rule.name for rule in house_rules.for_scoring()]
    defaults = {rule.name: rule.default for rule in house_rules.HOUSE_RULES}
    for rule in house_rules.HOUSE_RULES:
        yield [house_rules.is_allowed(rule, one) for one in (0, 1, 6, True, 2.0, "2", None, [])]
        for value in rule.values:
            rules = dict(defaults)
            rules[rule.name] = value
            yield house_rules.needed(rules), points_under(rules, [11, 11, 8])


if __name__ == "__main__":
    for answer in answers():
        print(answer)
