"""Which of the laptop's networks may have keys and phones on them. Nothing is contacted."""

import re
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Interface, IPv4Network

import ifaddr

_NARROWEST_PREFIX = 30  # a narrower network is a tunnel, with no neighbours
# Linux and macOS name an adapter by its kind, and Windows by its maker's description.
_VIRTUAL = re.compile(
    r"^(br-|bridge|cni|feth|ipsec|lx[cd]|podman|ppp|tap|u?tun|veth|virbr|vme?net|vnic|wg|zt)"
    r"|anyconnect|docker|hamachi|mullvad|nordlynx|proton|tailscale|tunnel|vbox|virtual|vpn"
    r"|wintun|wireguard|zerotier",
    re.IGNORECASE,
)
_VPN = re.compile(r"^(u?tun|wg|zt)|hamachi|tailscale|vpn|wintun|wireguard|zerotier", re.IGNORECASE)
_WIFI = re.compile(r"^(wl|en0$)|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)
# Most routers and Android's hotspot, an iPhone's hotspot, and the other routers.
_USUAL = [IPv4Network(one) for one in ("192.168.0.0/16", "172.20.10.0/28", "10.0.0.0/8")]


def interfaces(only: str | None) -> set[IPv4Interface]:
    """Return the laptop's address on each network, or on the one where it is `only`."""
    with suppress(ValueError):  # what is no address matches no network below
        if only and IPv4Address(only).is_loopback:
            return {IPv4Interface((only, 8))}
    found = {one for one in _adapters() if not _is_tunnel(one)}
    if only:
        return {one for one in found if str(one.ip) == only}
    return set(filter(_is_shared, found))


def lan_addresses(worked: str | None = None) -> list[str]:
    """Return the laptop's addresses, first the one that a phone is likeliest to reach.

    `worked` is one that a phone has reached. A router may since have given out another near it.
    """
    adapters, near = _adapters(), set()
    with suppress(ValueError):  # it comes from the database
        near = {one for one in adapters if IPv4Address(worked) in one.network}

    def doubts(one: IPv4Interface) -> tuple[bool, ...]:
        name = adapters[one].nice_name
        return (
            str(one.ip) != worked,
            one not in near or _is_tunnel(one),
            _is_tunnel(one) or bool(_VIRTUAL.search(name)),
            int(one.ip) == int(one.network.network_address) + 1,  # a network of its own making
            not _WIFI.search(name),
            *(one.ip not in usual for usual in _USUAL),
        )

    return [str(one.ip) for one in sorted(filter(_is_shared, adapters), key=doubts)]


def vpn_addresses() -> list[str]:
    adapters = _adapters()
    return [
        str(one.ip) for one in adapters if _is_tunnel(one) or _VPN.search(adapters[one].nice_name)
    ]


def _adapters() -> dict[IPv4Interface, ifaddr.Adapter]:
    return {
        IPv4Interface((ip.ip, min(ip.network_prefix, 32))): adapter  # Windows has 255 for unknown
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    }


def _is_tunnel(interface: IPv4Interface) -> bool:
    return not 0 < interface.network.prefixlen <= _NARROWEST_PREFIX


def _is_shared(interface: IPv4Interface) -> bool:
    return not interface.ip.is_loopback and not interface.ip.is_link_local
