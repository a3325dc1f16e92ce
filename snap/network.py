"""Where phones can reach this computer. Read from its interfaces; nothing connects out."""

from ipaddress import IPv4Address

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
