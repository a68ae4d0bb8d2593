"""httpx for loopback: no proxy, no five-second limit, and no time spent on loading certificates."""

import ssl
from functools import partial

import httpx

from tools.drivers.patience import PATIENCE_S

_TRUSTS_NOBODY = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
_OPTIONS = {"trust_env": False, "timeout": PATIENCE_S, "verify": _TRUSTS_NOBODY}

get = partial(httpx.get, **_OPTIONS)
post = partial(httpx.post, **_OPTIONS)


def client(address=""):
    return httpx.Client(base_url=address, **_OPTIONS)
