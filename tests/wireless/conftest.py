import pytest

from tests.wireless.air import Air, Laptop


@pytest.fixture
def air():
    return Air()


@pytest.fixture
def laptop(air):
    return Laptop(air)


@pytest.fixture
def key(air, laptop):
    """A paired key that has been found, and has taken a seat."""
    key = laptop.pair("ka")
    air.wait(1000)
    assert key.view["ask"] == "zero"
    return key
