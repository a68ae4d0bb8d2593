import pytest


def slow_except(cases, *quick):
    """Return a matrix's cases, with all but the `quick` ones left to `make test-slow`."""
    cases = list(cases)
    assert all(case in cases for case in quick)
    return [
        pytest.param(
            *(case if isinstance(case, tuple) else [case]),
            marks=() if case in quick else pytest.mark.slow,
        )
        for case in cases
    ]
