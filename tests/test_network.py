import socket
from ipaddress import ip_address
from types import SimpleNamespace
from unittest.mock import Mock

import psutil
import pytest

from tests.interfaces import DOCKER, LOOPBACK, VPN, WIFI, WIRED, interface
from webapp import network
from webapp.network import Listener, is_another_device, parse_ip, ranked

LINUX = [
    (interface("wlp3s0", "192.168.1.23/24", "fe80::23"), "Wi-Fi"),
    (interface("enx00e04c", "10.1.0.5/16"), "wired"),
    (interface("br0", "10.2.0.5/16"), "network"),
    (interface("wg0", "10.6.0.2/32"), "VPN"),
    (interface("school", "10.9.0.2/24", flags="pointopoint"), "VPN"),
    (interface("tailscale0", "100.101.1.2/32"), "VPN"),
    (interface("wwan0", "100.70.1.2/30"), "mobile data"),
    (interface("virbr0", "192.168.122.1/24"), "container or virtual machine"),
    (interface("docker0", "172.17.0.1/16"), "container or virtual machine"),
    (interface("br-0123456789ab", "172.18.0.1/16"), "container or virtual machine"),
    (interface("eth1", "169.254.3.4/16"), "self-assigned"),
]
MACOS = [
    (interface("en2", "172.20.10.2/28"), "Wi-Fi or wired"),
    (interface("en10", "10.1.0.5/16"), "Wi-Fi or wired"),
    (interface("bridge101", "192.168.2.1/24"), "hotspot"),
    (interface("utun4", "192.168.0.9/32", flags="pointopoint"), "VPN"),
    (interface("feth1234", "10.147.17.3/24"), "VPN"),
    (interface("bridge100", "192.168.64.1/24"), "container or virtual machine"),
]
WINDOWS = [
    (interface("WLAN", "100.64.3.9/16"), "Wi-Fi"),
    (interface("Wi-Fi 2", "172.17.4.9/16"), "Wi-Fi"),
    (interface("Ethernet 4", "10.1.0.5/16"), "wired"),
    (interface("イーサネット", "10.3.0.5/16"), "network"),
    (interface("vEthernet (External Switch)", "10.2.0.5/16"), "network"),
    (interface("LAN-Verbindung* 2", "192.168.137.1/24"), "hotspot"),
    (interface("Ethernet 3", "10.200.1.15/24", hardware="00:05:9a:3c:7a:00"), "VPN"),
    (interface("OpenVPN Wintun", "10.8.0.2/24"), "VPN"),
    (interface("Ethernet 2", "192.168.56.1/24", hardware="0a:00:27:00:00:06"), "container"),
    (interface("vEthernet (WSL)", "172.28.0.1/20"), "container"),
    (interface("vEthernet (Default Switch)", "172.29.0.1/20"), "container"),
    (interface("VMware Network Adapter VMnet8", "192.168.40.1/24"), "container"),
]


def ips(addresses):
    return [str(each.ip) for each in addresses]


@pytest.mark.parametrize("table", [LINUX, MACOS, WINDOWS], ids=["Linux", "macOS", "Windows"])
@pytest.mark.parametrize("order", [list, reversed])
def test_real_networks_come_before_vpns_and_containers(table, order):
    found = ranked(each for each, _ in order(table))
    assert [each.interface for each in found] == [each.name for each, _ in table]
    for address, (_, kind) in zip(found, table, strict=True):
        assert kind in (address.kind.value, address.kind.value.partition(" or virtual")[0])


def test_an_address_that_nobody_could_use_is_left_out():
    assert not ranked(
        [
            LOOPBACK,
            interface("lo", "10.255.255.254/32", flags="loopback"),
            interface("Loopback Pseudo-Interface 1", "127.0.0.1/8"),
            interface("eth0", "10.1.0.5/16", is_up=False),
            interface("awdl0", "fe80::1"),
            interface("eth1", "0.0.0.0"),
        ]
    )


def test_a_network_that_this_computer_made_comes_after_one_that_it_joined():
    made, joined = interface("eth0", "10.0.0.1/24"), interface("eth1", "10.1.0.5/24")
    assert ips(ranked([made, joined])) == ["10.1.0.5", "10.0.0.1"]


@pytest.mark.parametrize(
    ("host", "takes_both", "offered"),
    [
        ("0.0.0.0", True, ["10.1.0.5", "10.8.0.2"]),
        ("::", True, ["10.1.0.5", "2001:db8::5", "10.8.0.2"]),
        ("::", False, ["2001:db8::5"]),
        ("10.8.0.2", True, ["10.8.0.2"]),
        ("127.0.0.1", True, []),
    ],
)
def test_only_addresses_that_the_server_listens_on(host, takes_both, offered, monkeypatch):
    monkeypatch.setattr(network, "_ipv6_takes_ipv4", lambda: takes_both)
    table = [LOOPBACK, VPN, interface("wlan0", "2001:db8::5"), WIRED]
    assert ips(Listener(ip_address(host), 8000, "").offers(table)) == offered


@pytest.mark.parametrize(
    ("host", "port", "url"),
    [
        ("0.0.0.0", 8000, "http://127.0.0.1:8000"),
        ("::", 8001, "http://[::1]:8001"),
        ("10.1.0.5", 80, "http://10.1.0.5"),
    ],
)
def test_this_computers_own_way_in(host, port, url):
    assert Listener(ip_address(host), port, "").own_url == url


@pytest.mark.parametrize(
    ("visitor", "asked", "is_another"),
    [
        ("192.168.1.77", "192.168.1.23", True),
        ("::ffff:192.168.1.77", "192.168.1.23", True),
        ("10.50.0.9", "192.168.1.23", True),
        ("192.168.1.23", "192.168.1.23", False),
        ("::ffff:192.168.1.23", "192.168.1.23", False),
        ("10.8.0.2", "192.168.1.23", False),
        ("127.0.0.2", "192.168.1.23", False),
        ("172.17.0.2", "192.168.1.23", False),
        ("172.17.0.2", "172.17.0.1", True),
    ],
)
def test_what_counts_as_another_device(visitor, asked, is_another):
    assert is_another_device(parse_ip(visitor), parse_ip(asked), [WIFI, VPN, DOCKER]) == is_another


def test_psutils_tables_are_read_as_each_system_writes_them(monkeypatch):
    def entry(family, address, netmask=None):
        return SimpleNamespace(family=family, address=address, netmask=netmask)

    listed = {
        "Ethernet 2": [
            entry(psutil.AF_LINK, "0A-00-27-00-00-06"),
            entry(socket.AF_INET, "192.168.56.1", "255.255.255.0"),
        ],
        "eth0:1": [entry(socket.AF_INET, "10.1.0.5")],
        "en0": [entry(socket.AF_INET6, "fe80::1%en0", "ffff:ffff:ffff:ffff::")],
    }
    stats = {
        "Ethernet 2": SimpleNamespace(isup=True, flags=""),
        "eth0": SimpleNamespace(isup=False, flags="up,broadcast"),
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: listed)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)
    assert network.read_interfaces() == (
        interface("Ethernet 2", "192.168.56.1/24", hardware="0a:00:27:00:00:06"),
        interface("eth0:1", "10.1.0.5", flags="up broadcast", is_up=False),
        interface("en0", "fe80::1"),
    )


def test_a_system_that_will_not_list_its_interfaces_has_none(monkeypatch):
    monkeypatch.setattr(psutil, "net_if_addrs", Mock(side_effect=PermissionError))
    assert network.read_interfaces() == ()


def test_the_real_interfaces_are_read_with_no_socket_and_no_lookup(monkeypatch):
    for way_out in ("socket", "getaddrinfo", "gethostbyname", "gethostbyname_ex"):
        monkeypatch.setattr(socket, way_out, Mock(side_effect=AssertionError))
    found = [str(own.ip) for each in network.read_interfaces() for own in each.addresses]
    assert "127.0.0.1" in found
