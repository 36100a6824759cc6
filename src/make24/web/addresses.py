"""Where other computers can reach the server. It is read from the interfaces: nothing is sent."""

import socket
from ipaddress import ip_address

import psutil

# Interfaces whose names start so lead to containers, virtual machines and VPNs.
_VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vbox",
    "vmnet",
    "vmware",
    "tun",
    "utun",
    "wg",
    "tail",
)


def reachable(listening_on: str) -> list[str]:
    """As a link has them, with the likeliest first. There are none if it listens on loopback."""
    listener = ip_address(listening_on)
    if not listener.is_unspecified:
        return [] if listener.is_loopback else [in_link(listening_on)]
    family = socket.AF_INET if listener.version == 4 else socket.AF_INET6
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name.lower().startswith(_VIRTUAL), ip_address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == family
    ]
    found.sort(key=lambda pair: (pair[0], not pair[1].is_private))
    usable = (address for _, address in found if not (address.is_loopback or address.is_link_local))
    return [in_link(str(address)) for address in usable]


def in_link(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def is_loopback(address: str) -> bool:
    try:
        return ip_address(address).is_loopback
    except ValueError:
        return False
