"""This computer's network addresses, and which of them a student's phone is likeliest to reach.

They are read from the network interfaces. Nothing is sent, and no name is looked up.
"""

import platform
import re
import socket
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from ipaddress import (
    IPv4Address,
    IPv4Interface,
    IPv6Address,
    IPv6Interface,
    ip_address,
    ip_interface,
)
from pathlib import Path

import psutil

IP = IPv4Address | IPv6Address
CHROMEBOOK_MARK = Path("/dev/.cros_milestone")


class InterfaceKind(Enum):
    """What a network interface connects to, with the likeliest to reach students first."""

    WIFI = "Wi-Fi"
    WIRED = "wired"
    WIFI_OR_WIRED = "Wi-Fi or wired"
    OTHER = "network"
    HOTSPOT = "hotspot"
    VPN = "VPN"
    MOBILE = "mobile data"
    VIRTUAL = "container or virtual machine"
    SELF_ASSIGNED = "self-assigned"

    @property
    def is_likely(self) -> bool:
        return self not in (
            InterfaceKind.VPN,
            InterfaceKind.MOBILE,
            InterfaceKind.VIRTUAL,
            InterfaceKind.SELF_ASSIGNED,
        )


# How Linux, macOS and Windows begin an interface's name. The first match counts.
NAMES = {
    InterfaceKind.VPN: r"u?tun|tap|wg|ppp|ipsec|zt|feth|gpd|cscotun|ham\d|nordlynx|proton"
    r"|.*(vpn|wireguard|tailscale|zerotier|hamachi|mullvad|warp|anyconnect)",
    # Windows moves the real address to a Hyper-V external switch, often named after its adapter.
    InterfaceKind.OTHER: r"vethernet \(.*(external|wi-?fi|wlan|ethernet)",
    InterfaceKind.VIRTUAL: r"docker|br-[0-9a-f]{12}|veth|virbr|vnet|vnic|vmnet|vmenet|vboxnet"
    r"|bridge1\d\d|lx[cd]br|incusbr|mpqemubr|podman|cni|flannel|cali|cilium|kube|dummy|waydroid"
    r"|.*(virtualbox|vmware|loopback)",
    InterfaceKind.MOBILE: r"ww|cellular|mobile broadband",
    InterfaceKind.HOTSPOT: r"u?ap\d|local area connection\*",
    InterfaceKind.WIFI: r"wl|wi-?fi|wireless",
    InterfaceKind.WIFI_OR_WIRED: r"en\d+$",  # macOS names both alike
    InterfaceKind.WIRED: r"eth|en[abdopsx]|em\d|bond\d|local area connection",
}
# Windows calls many of these plain "Ethernet 2", but the hardware address gives the maker away.
HARDWARE = {
    "0a:00:27": InterfaceKind.VIRTUAL,  # VirtualBox's host side
    "00:50:56:c0": InterfaceKind.VIRTUAL,  # VMware's host side
    "00:05:9a:3c": InterfaceKind.VPN,  # Cisco AnyConnect
    "00:09:0f": InterfaceKind.VPN,  # FortiClient
    "02:50:41": InterfaceKind.VPN,  # GlobalProtect
    "00:ff": InterfaceKind.VPN,  # OpenVPN's TAP adapter
}
MACOS_SHARING, WINDOWS_SHARING = ip_address("192.168.2.1"), ip_address("192.168.137.1")


@dataclass(frozen=True)
class Interface:
    name: str
    addresses: tuple[IPv4Interface | IPv6Interface, ...]
    flags: frozenset[str] = frozenset()  # Windows gives none
    hardware: str = ""
    is_up: bool = True


@dataclass(frozen=True)
class Address:
    ip: IP
    interface: str
    kind: InterfaceKind


def read_interfaces() -> tuple[Interface, ...]:
    try:
        listed, stats = psutil.net_if_addrs(), psutil.net_if_stats()
    except (OSError, RuntimeError):  # a sandbox forbids it, or Windows has no adapter
        return ()
    found = []
    for name, entries in listed.items():
        state = stats.get(name) or stats.get(name.partition(":")[0])  # eth0:1 is part of eth0
        addresses, hardware = [], ""
        for entry in entries:
            if entry.family == psutil.AF_LINK:
                hardware = entry.address.lower().replace("-", ":")
            elif entry.family in (socket.AF_INET, socket.AF_INET6):
                addresses.append(_with_subnet(entry.address, entry.netmask))
        flags = frozenset(state.flags.replace(",", " ").split() if state else ())
        found.append(Interface(name, tuple(addresses), flags, hardware, not state or state.isup))
    return tuple(found)


def _with_subnet(address: str, netmask: str | None) -> IPv4Interface | IPv6Interface:
    bare = address.partition("%")[0]
    with suppress(ValueError):  # the mask is missing, or is IPv6's, which ipaddress cannot read
        return ip_interface(f"{bare}/{netmask}")
    return ip_interface(bare)


def kind_of(interface: Interface, ip: IP) -> InterfaceKind:
    if ip.is_link_local:
        return InterfaceKind.SELF_ASSIGNED
    if ip == WINDOWS_SHARING or (ip == MACOS_SHARING and interface.name.startswith("bridge")):
        return InterfaceKind.HOTSPOT
    if "pointopoint" in interface.flags:
        return InterfaceKind.VPN
    by_maker = (kind for start, kind in HARDWARE.items() if interface.hardware.startswith(start))
    by_name = (kind for kind, start in NAMES.items() if re.match(start, interface.name.lower()))
    return next(by_maker, None) or next(by_name, InterfaceKind.OTHER)


def ranked(interfaces: Iterable[Interface]) -> list[Address]:
    """Every address that another device might use, the likeliest first."""
    found: dict[IP, Address] = {}
    for interface in interfaces:
        if interface.is_up and "loopback" not in interface.flags:
            for ip in (each.ip for each in interface.addresses):
                needs_zone = ip.version == 6 and ip.is_link_local  # which no browser takes
                if not (ip.is_loopback or ip.is_unspecified or needs_zone):
                    found.setdefault(ip, Address(ip, interface.name, kind_of(interface, ip)))
    return sorted(found.values(), key=_rank)


def _rank(address: Address) -> tuple[object, ...]:
    # A computer that has the first address of a network has probably made that network itself.
    is_own_router = address.ip.packed[-1] == 1
    return (
        not address.kind.is_likely,
        address.ip.version,
        list(InterfaceKind).index(address.kind),
        is_own_router,
        len(address.interface),  # so that en2 comes before en10
        address.interface,
    )


def parse_ip(text: str) -> IP | None:
    """Read an IP address, or return None. ::ffff:10.0.0.5 is read as 10.0.0.5."""
    try:
        ip = ip_address(text.partition("%")[0])
    except ValueError:
        return None
    return (ip.ipv4_mapped or ip) if isinstance(ip, IPv6Address) else ip


def is_another_device(visitor: IP, asked: IP | None, interfaces: Iterable[Interface]) -> bool:
    """Whether a visitor is on another device.

    A container inside this computer that asks for its Wi-Fi address is not.
    """
    for interface in interfaces:
        for own in interface.addresses:
            is_inside = (
                visitor in own.network and kind_of(interface, own.ip) is InterfaceKind.VIRTUAL
            )
            if visitor == own.ip or (is_inside and asked != own.ip):
                return False
    return not visitor.is_loopback


@dataclass(frozen=True)
class Listener:
    """Where a server listens. `start_id` tells this start of it from the others."""

    ip: IP
    port: int
    start_id: str

    def offers(self, interfaces: Iterable[Interface]) -> list[Address]:
        """The addresses that it answers at, the likeliest first."""
        if not self.ip.is_unspecified:
            return [each for each in ranked(interfaces) if each.ip == self.ip]
        versions = {4, 6} if self.ip.version == 6 and _ipv6_takes_ipv4() else {self.ip.version}
        return [each for each in ranked(interfaces) if each.ip.version in versions]

    def host(self, ip: IP) -> str:
        """Write an address and the port as a browser does, in a link and the Host header."""
        name = f"[{ip}]" if ip.version == 6 else str(ip)
        return name if self.port == 80 else f"{name}:{self.port}"

    @property
    def own_url(self) -> str:
        """The URL for a browser on this computer. Loopback survives a change of network."""
        loopback = ip_address("::1" if self.ip.version == 6 else "127.0.0.1")
        return f"http://{self.host(loopback if self.ip.is_unspecified else self.ip)}"


def hint_for_virtual_machine() -> str | None:
    """Say how to let other devices in, if this Linux is hidden inside Windows or ChromeOS."""
    if "microsoft-standard" in platform.release().lower():
        return (
            "This is WSL2, which has a network of its own. "
            "Turn on its mirrored networking, or run Dice Hall on Windows itself."
        )
    if CHROMEBOOK_MARK.exists():
        return (
            "This is Linux on a Chromebook. Forward the port in its Linux settings, "
            "and set DICEHALL_PUBLIC_URL to the Chromebook's own address."
        )
    return None


def _ipv6_takes_ipv4() -> bool:
    """Whether a server on :: answers IPv4 too. It usually does, except on Windows."""
    with suppress(OSError), socket.socket(socket.AF_INET6) as unconnected:
        return not unconnected.getsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY)
    return False
