"""Where phones can reach this computer. Read from its interfaces; nothing connects out."""

from ipaddress import IPv4Address, ip_address

import ifaddr

# Adapters of containers, virtual machines and VPNs, which a phone on the Wi-Fi cannot reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "bridge", "tun", "utun", "wg")


def lan_addresses() -> list[str]:
    """This computer's IPv4 addresses, the likeliest to be the home Wi-Fi first."""
    found = [
        (adapter.nice_name.lower(), IPv4Address(entry.ip))
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if isinstance(entry.ip, str)
    ]
    ranked = sorted(
        (name.startswith(_VIRTUAL) or "virtual" in name, not ip.is_private, -ip.packed[0], str(ip))
        for name, ip in found
        if not (ip.is_loopback or ip.is_link_local)
    )
    return [address for *_, address in ranked]


def reach(host: str) -> str:
    """From where an address works: this `computer`, this `wifi`, or `anywhere`."""
    try:
        address = ip_address(host)
    except ValueError:
        if host == "localhost" or host.endswith(".localhost"):
            return "computer"
        at_home = "." not in host or host.endswith((".local", ".lan", ".home.arpa", ".internal"))
        return "wifi" if at_home else "anywhere"
    if address.is_loopback or address.is_unspecified:
        return "computer"
    return "anywhere" if address.is_global else "wifi"
