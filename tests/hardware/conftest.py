import pytest

from hardware.assembly import assemble, assemble_on_batteries


@pytest.fixture(scope="session", autouse=True)
def free_cached_solids():
    """nanobind reports every solid that is still alive at exit as a leak."""
    yield
    assemble.cache_clear()
    assemble_on_batteries.cache_clear()
