"""The addresses at which phones can reach this machine under `serve --lan`. Finding them sends nothing.

They are looked up when they are needed, so that links and QR codes follow a change of network.
"""

import socket
from ipaddress import IPv4Interface, IPv4Network
from typing import NamedTuple

import psutil
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

COOKIE = "kostky_address"
"""Holds the address that the teacher picked on the wall."""
HOTSPOTS = ("192.168.2.1", "192.168.137.1", "10.42.0.1")
"""The addresses that macOS, Windows and Linux take when they share their connection over Wi-Fi."""
VIRTUAL_NAMES = (
    *("docker", "br-", "podman", "cni", "lxc", "lxd", "virbr", "vmnet", "vboxnet"),
    *("tun", "tap", "utun", "wg", "tailscale", "zt"),
)
"""Some containers, virtual machines and VPNs look like a real network in all but their name."""
WIRELESS_NAMES = ("wl", "wi-fi")
USUAL_NETWORKS = [IPv4Network("192.168.0.0/16"), IPv4Network("10.0.0.0/8"), IPv4Network("172.16.0.0/12")]


class Network(NamedTuple):
    """This machine's connection to one network."""

    name: str
    interface: IPv4Interface
    is_tunnel: bool
    """It has no hardware address or leads to a single other end, as a VPN does."""

    @property
    def address(self) -> str:
        return str(self.interface.ip)


def networks() -> list[Network]:
    """Returns the networks that this machine is on now. The one likeliest to have the phones comes first."""
    states = psutil.net_if_stats()
    found = []
    for name, assigned in psutil.net_if_addrs().items():
        if name not in states or not states[name].isup:
            continue
        has_hardware = any(each.family == psutil.AF_LINK and each.address.strip("0:-") for each in assigned)
        is_tunnel = "pointopoint" in states[name].flags or not has_hardware
        found += [
            Network(name, IPv4Interface(f"{each.address}/{each.netmask or 24}"), is_tunnel)
            for each in assigned
            if each.family == socket.AF_INET
        ]
    return sorted((network for network in found if not network.interface.is_loopback), key=_unlikeliness)


def _unlikeliness(network: Network) -> tuple[bool, ...]:
    """Returns a key for sorting, in which each reason outweighs all those after it."""
    address, subnet, name = network.interface.ip, network.interface.network, network.name.lower()
    return (
        network.is_tunnel or subnet.num_addresses <= 4,
        name.startswith(VIRTUAL_NAMES),
        address.is_link_local,  # No router gave it.
        network.address not in HOTSPOTS,
        address == subnet.network_address + 1,  # The machine is the router, as for its virtual machines.
        not name.startswith(WIRELESS_NAMES),
        *(address not in usual for usual in USUAL_NETWORKS),
    )


def origin_of(address: str) -> str:
    return f"http://{address}:{settings.KOSTKY_LAN_PORT}".removesuffix(":80")


def preferred(present: list[Network], picked: str = "") -> Network | None:
    """Returns the picked network, else the one in KOSTKY_SITE_URL, else the likeliest, of those present."""
    picked_ones = [network for network in present if network.address == picked]
    named_ones = [network for network in present if origin_of(network.address) == settings.KOSTKY_SITE_URL]
    return next(iter([*picked_ones, *named_ones, *present]), None)


def choices_for(request: HttpRequest) -> list[Network]:
    """Returns the networks that links may lead to, looking them up once for a request.

    Only this machine's own browser has a choice. Any other device has come by an address that works.
    """
    if not settings.KOSTKY_LAN_PORT:
        return []
    if "networks" not in vars(request):
        host, _port = split_domain_port(request.get_host())
        is_this_machine = request.META["REMOTE_ADDR"] in (host, "127.0.0.1")
        vars(request)["networks"] = networks() if is_this_machine else []
    found: list[Network] = vars(request)["networks"]
    return found


def shown_to(request: HttpRequest) -> Network | None:
    """Returns the network that this visitor's links lead to, or None if they keep the visitor's address."""
    return preferred(choices_for(request), request.COOKIES.get(COOKIE, ""))
