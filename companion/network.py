"""The addresses at which phones may reach this machine."""

from ipaddress import ip_address, ip_network
from urllib.parse import urlsplit

import ifaddr

_EVERYWHERE = ("0.0.0.0", "::")
_VIRTUAL = (
    *("docker", "br-", "veth", "virbr", "vbox", "virtual", "vmnet", "vmware", "lxc", "lxd", "cni"),
    *("tun", "tap", "wg", "wireguard", "tailscale", "zt", "vpn", "ppp", "ipsec", "wsl", "podman"),
)
_WIRELESS = ("wi-fi", "wifi", "wireless")
_PHYSICAL_STARTS = ("wl", "en", "eth")
# Windows calls its own hotspot virtual.
_HOTSPOT = "wi-fi direct"
# What a computer gives itself on a network that has only IPv6.
_TRANSLATED = ip_network("192.0.0.0/24")


def lan_addresses() -> list[str]:
    """IPv4 addresses, likeliest first. Found by listing interfaces, so it works offline."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        if any(hint in name for hint in _VIRTUAL) and _HOTSPOT not in name:
            continue
        physical = name.startswith(_PHYSICAL_STARTS) or any(hint in name for hint in _WIRELESS)
        for address in (ip_address(each.ip) for each in adapter.ips if isinstance(each.ip, str)):
            if not (address.is_loopback or address.is_link_local or address in _TRANSLATED):
                ranked.append((not address.is_private, not physical, str(address)))
    return list(dict.fromkeys(address for *_, address in sorted(ranked)))


def own_addresses() -> set[str]:
    """Those that this machine's own browser may come from."""
    found = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips)
    return {"127.0.0.1", "::1", *(each if isinstance(each, str) else each[0] for each in found)}


def own_clients() -> set[str]:
    """Keys that no phone can have. In IPv6, the phones of a network share this machine's key."""
    return {client_key(each) for each in own_addresses() if ":" not in each or is_loopback(each)}


def serves_network(bound_to: str) -> bool:
    """Whether other devices could reach such a server, once this machine is on a network."""
    return bound_to in _EVERYWHERE or not is_loopback(bound_to)


def reachable_addresses(bound_to: str) -> list[str]:
    """Where other devices can find a server that is bound to that address."""
    if bound_to in _EVERYWHERE:
        return lan_addresses()
    return [] if is_loopback(bound_to) else [bound_to]


def is_loopback(host: str) -> bool:
    """Whether the name only works on this machine."""
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def is_loopback_url(url: str) -> bool:
    return is_loopback(urlsplit(url).hostname or "")


def is_private_ipv4(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return False
    return address.version == 4 and not address.is_global


def http_url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def client_key(address: str) -> str:
    """What limits are counted by: the address, or for IPv6 the /64 that one home gets."""
    if ":" not in address:
        return address
    try:
        parsed = ip_address(address)
    except ValueError:
        return address
    return str(getattr(parsed, "ipv4_mapped", None) or parsed.packed[:8].hex())
