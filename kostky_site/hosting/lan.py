"""The addresses at which phones on a local network can reach this machine. Finding them sends nothing."""

import socket
from ipaddress import IPv4Address, IPv4Network

import psutil

# How the interfaces of containers, virtual machines and VPNs begin.
VIRTUAL = (
    *("docker", "br-", "podman", "cni", "lxc", "lxd", "virbr", "vmnet", "vboxnet", "bridge"),
    *("tun", "tap", "utun", "ppp", "wg", "tailscale", "zt"),
)
WIRELESS = "wl"
USUAL_NETWORKS = [IPv4Network("192.168.0.0/16"), IPv4Network("10.0.0.0/8"), IPv4Network("172.16.0.0/12")]


def addresses() -> list[str]:
    """Those of the interfaces that are connected, the likeliest first."""
    connected = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (interface, IPv4Address(each.address))
        for interface, assigned in psutil.net_if_addrs().items()
        for each in assigned
        if interface in connected and each.family == socket.AF_INET
    ]
    found.sort(key=lambda pair: _unlikeliness(*pair))
    return [str(address) for _interface, address in found if not address.is_loopback]


def _unlikeliness(interface: str, address: IPv4Address) -> tuple[bool, ...]:
    return (
        interface.startswith(VIRTUAL),
        address.is_link_local,  # No router gave it.
        not interface.startswith(WIRELESS),  # Phones are on the Wi-Fi.
        *(address not in network for network in USUAL_NETWORKS),
    )
