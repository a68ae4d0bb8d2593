"""Which of the laptop's networks may have keys on them. Nothing is contacted."""

from contextlib import suppress
from ipaddress import IPv4Address, IPv4Interface

import ifaddr

_NARROWEST_PREFIX = 30  # a narrower network is a tunnel, with no neighbours


def interfaces(only: str | None) -> set[IPv4Interface]:
    """Return the laptop's address on each network, or on the one where it is `only`."""
    with suppress(ValueError):  # what is no address matches no network below
        if only and IPv4Address(only).is_loopback:
            return {IPv4Interface((only, 8))}
    found = {
        IPv4Interface((ip.ip, ip.network_prefix))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and 0 < ip.network_prefix <= _NARROWEST_PREFIX
    }
    if only:
        return {one for one in found if str(one.ip) == only}
    return {one for one in found if not one.is_loopback and not one.is_link_local}
