import socket
from types import SimpleNamespace

import psutil

from make24.web.addresses import reachable

# Nothing is sent to any of these.
INTERFACES = {
    "lo": ["127.0.0.1", "::1"],
    "docker0": ["172.17.0.1"],
    "wlan0": ["192.168.1.20", "fe80::1%wlan0", "fd00::20"],
    "eth0": ["169.254.3.4"],
    "unplugged": ["10.0.0.5"],
}


def test_the_likeliest_address_is_first(monkeypatch):
    def entry(address):
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        return SimpleNamespace(family=family, address=address)

    entries = {name: list(map(entry, addresses)) for name, addresses in INTERFACES.items()}
    states = {name: SimpleNamespace(isup=name != "unplugged") for name in INTERFACES}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    assert reachable("0.0.0.0") == ["192.168.1.20", "172.17.0.1"]
    assert reachable("::") == ["[fd00::20]"]
    assert reachable("172.17.0.1") == ["172.17.0.1"]
    assert reachable("127.0.0.1") == []
