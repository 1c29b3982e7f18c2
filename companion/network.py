"""The addresses at which phones may reach this machine."""

from ipaddress import ip_address

import ifaddr

_VIRTUAL = (
    *("docker", "br-", "veth", "virbr", "vbox", "virtual", "vmnet", "vmware", "lxc", "lxd", "cni"),
    *("tun", "tap", "wg", "wireguard", "tailscale", "zt", "vpn", "ppp", "ipsec", "wsl", "podman"),
)
_PHYSICAL = ("wl", "wi-fi", "wifi", "wireless", "en", "eth")


def lan_addresses() -> list[str]:
    """IPv4 addresses, likeliest first. Found by listing interfaces, so it works offline."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        virtual = any(hint in name for hint in _VIRTUAL)
        physical = name.startswith(_PHYSICAL) or any(hint in name for hint in _PHYSICAL[1:4])
        for each in adapter.ips:
            if isinstance(each.ip, str) and not (address := ip_address(each.ip)).is_loopback:
                doubts = (address.is_link_local, virtual, not address.is_private, not physical)
                ranked.append((doubts, each.ip))
    return list(dict.fromkeys(address for _, address in sorted(ranked)))


def reachable_addresses(bound_to: str) -> list[str]:
    """Where other devices can find a server that is bound to that address."""
    if bound_to in ("0.0.0.0", "::"):
        return lan_addresses()
    return [] if is_loopback(bound_to) else [bound_to]


def is_loopback(host: str) -> bool:
    """Whether the name only works on this machine."""
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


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
