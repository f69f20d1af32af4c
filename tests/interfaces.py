"""Made-up network interfaces. Nothing ever connects to their addresses."""

from ipaddress import ip_address, ip_interface

from webapp.network import Interface, Listener
from webapp.views.teaching import network


def interface(name, *addresses, flags="", **details):
    return Interface(name, tuple(map(ip_interface, addresses)), frozenset(flags.split()), **details)


LOOPBACK = interface("lo", "127.0.0.1/8", "::1", flags="loopback")
WIFI = interface("wlp3s0", "192.168.1.23/24", "fe80::23")
OTHER_ROOM = interface("wlp3s0", "192.168.7.80/24")
WIRED = interface("enp0s31f6", "10.1.0.5/16")
VPN = interface("tun0", "10.8.0.2/24", flags="pointopoint")
DOCKER = interface("docker0", "172.17.0.1/16")


def connect(monkeypatch, *interfaces):
    """From now on, the site finds these interfaces."""
    monkeypatch.setattr("webapp.views.teaching.address.interfaces", lambda: (LOOPBACK, *interfaces))


def listening(app, host="0.0.0.0", port=8000, run="first"):
    """Tell the site what `dicehall serve` would."""
    network.attach(app, Listener(ip_address(host), port, run))
    return app
