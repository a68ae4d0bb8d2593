from shared_rules import asks
from tests.shared_rules import contract_answers


def test_the_contract_answers_alike_on_key_and_laptop(run_on_both):
    assert run_on_both(contract_answers).splitlines() == list(map(str, contract_answers.answers()))


def test_no_ask_is_hidden_by_one_above_it():
    assert tuple(asks.brought_up_by(ask.when.split()) for ask in asks.ASKS) == asks.ASKS
