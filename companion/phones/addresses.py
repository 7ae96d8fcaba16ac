"""Where the laptop can be reached. The system is asked; nothing is sent anywhere."""

import errno
import os
import socket
from ipaddress import IPv4Address, ip_address

import ifaddr

from companion.base.errors import Problem
from companion.base.text import clipped

LOOPBACK = "127.0.0.1"
# Adapters of containers, virtual machines and VPNs, which phones seldom reach.
_VIRTUAL = (
    "docker",
    "br-",
    "bridge",
    "veth",
    "virbr",
    "virtual",
    "vmnet",
    "vmware",
    "vbox",
    "tun",
    "tap",
    "wg",
    "zt",
    "tailscale",
)


def own_addresses() -> list[str]:
    """The likeliest to be the home network's first. Without any network, the one that only this machine reaches."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        is_virtual = any(word in adapter.nice_name.lower() for word in _VIRTUAL)
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str)):
            if not (address.is_loopback or address.is_link_local):
                is_usual = str(address).startswith("192.168.")
                ranked.append((is_virtual, not address.is_private, not is_usual, str(address)))
    return [address for *_, address in sorted(ranked)] or [LOOPBACK]


def checked(typed: str) -> str:
    """Names are not taken, as looking one up would ask the network."""
    try:
        return str(ip_address(LOOPBACK if typed == "localhost" else typed))
    except ValueError:
        raise Problem("hosting.no-address", address=clipped(typed)) from None


def is_every_address(address: str) -> bool:
    return address in ("0.0.0.0", "::")


def is_loopback(address: str) -> bool:
    return address.startswith("127.") or address == "::1"


def as_host(address: str, port: int) -> str:
    """As it stands in a URL and in the Host header."""
    name = f"[{address}]" if ":" in address else address
    return name if port == 80 else f"{name}:{port}"


def open_socket(address: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        return socket.create_server((address, port), family=family, dualstack_ipv6=address == "::")
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Problem("hosting.port-taken", port=port) from None
        if error.errno == errno.EADDRNOTAVAIL:
            raise Problem("hosting.not-own-address", address=address) from None
        cause = os.strerror(error.errno) if error.errno else str(error)
        raise Problem("hosting.cannot-listen", address=as_host(address, port), cause=cause) from None
