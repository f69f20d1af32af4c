"""Which of this computer's addresses goes into the links for students.

The teacher's own browser is usually on 127.0.0.1, which is no use to a phone. `dicehall serve` and
`dicehall teach` say where they listen, so a better address can be found. Any other server, and one
behind a proxy, hands out the address that the teacher came by.
"""

from dataclasses import dataclass
from urllib.parse import urlsplit

from flask import Flask, current_app, g, request

from webapp import network
from webapp.caching import cached_for
from webapp.network import Address, Interface, Listener
from webapp.storage import server_notes
from webapp.storage.database import Connection
from webapp.views.shared.site import site

CACHE_SECONDS = 2


@dataclass(frozen=True)
class ChosenAddress:
    listener: Listener
    offered: list[Address]
    address: Address
    is_by_hand: bool

    @property
    def host(self) -> str:
        return self.listener.host(self.address.ip)


def attach(app: Flask, listener: Listener) -> None:
    app.extensions["dicehall.listener"] = listener


def listener() -> Listener | None:
    """Where the server listens, if that is known and other devices may come straight to it."""
    found: Listener | None = current_app.extensions.get("dicehall.listener")
    return found if found and not (found.ip.is_loopback or site().settings.proxies) else None


def loopback_ip() -> str | None:
    """Return the address that the server listens on, if that is what keeps other devices out."""
    found: Listener | None = current_app.extensions.get("dicehall.listener")
    return str(found.ip) if found and found.ip.is_loopback and not site().settings.proxies else None


@cached_for(CACHE_SECONDS)
def interfaces() -> tuple[Interface, ...]:
    return network.read_interfaces()


def is_local(link: str) -> bool:
    """Whether a phone that follows this link would look for the site on itself."""
    host = urlsplit(link).hostname or "localhost"
    if ip := network.parse_ip(host):
        return ip.is_loopback or ip.is_unspecified
    return host.rpartition(".")[2] == "localhost"


def save_choice(connection: Connection, address: Address | None) -> None:
    value = f"{address.ip} {address.interface}" if address else ""
    server_notes.write(connection, server_notes.CHOSEN_ADDRESS, value)


def choose(server: Listener, asked_host: str = "") -> ChosenAddress | None:
    """Return the teacher's choice, or else the address that they came by, or else the likeliest."""
    offered = server.offers(interfaces())
    if not offered:
        return None
    with site().database.reading() as connection:
        ip, _, interface = server_notes.read(connection, server_notes.CHOSEN_ADDRESS).partition(" ")
    chosen = [each for each in offered if (str(each.ip), each.interface) == (ip, interface)]
    # In another room the same interface has another address.
    chosen += [each for each in offered if each.interface == interface and each.kind.is_likely]
    asked = [each for each in offered if server.host(each.ip) == asked_host and each.kind.is_likely]
    return ChosenAddress(server, offered, (chosen or asked or offered)[0], bool(chosen))


def for_students() -> ChosenAddress | None:
    """Return the address for students' links, worked out once for each request.

    It is None if there is no address, or no need to choose one.
    """
    if "address_for_students" not in g:
        g.address_for_students = _for_this_request()
    found: ChosenAddress | None = g.address_for_students
    return found


def _for_this_request() -> ChosenAddress | None:
    server = listener()
    if not server or site().settings.public_url:
        return None
    own_hosts = {server.host(each.ip) for each in server.offers(interfaces())}
    if is_local(request.url_root) or request.host in own_hosts:
        return choose(server, request.host)
    return None  # the teacher came by a name, or through a router, and so can the students
