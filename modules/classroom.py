"""The addresses at which a room can reach this laptop, and their QR codes."""

import ipaddress
import os
import re
from functools import lru_cache
from html import escape

import ifaddr
import segno

#: The launcher tells the app the room's addresses through this variable, separated by spaces.
ADDRESSES = "BAYES_EXPLORER_ADDRESSES"
_VIRTUAL = re.compile(r"docker|veth|virbr|vmnet|vbox|virtual|br-|bridge|tun|tap|wg|vpn|tailscale|zt", re.IGNORECASE)


def network_hosts() -> list[str]:
    """This machine's IPv4 addresses, likeliest first. Only interfaces are listed; nothing is sent."""
    found = []
    for adapter in ifaddr.get_adapters():
        for address in (ipaddress.ip_address(each.ip) for each in adapter.ips if isinstance(each.ip, str)):
            if not (address.is_loopback or address.is_link_local):
                found.append((bool(_VIRTUAL.search(adapter.nice_name)), str(address)))
    return [host for _, host in sorted(found, key=lambda pair: pair[0])]


def addresses() -> list[str]:
    return os.environ.get(ADDRESSES, "").split()


@lru_cache(maxsize=128)
def qr_svg(link: str) -> str:
    code = segno.make(link, error="m", micro=False).svg_inline(omitsize=True, light="#fff", border=3)
    return f'<span class="qr" role="img" aria-label="QR code for {escape(link)}">{code}</span>'


def welcome(current: str) -> str:
    """The address, large, with a choice when the laptop is on several networks."""
    if not addresses():
        return ""
    html = f'<h2>Open this on your phone</h2>{qr_svg(current)}<p class="address">{escape(current)}</p>'
    if len(addresses()) > 1:
        html += (
            '<div class="buttons" role="group" aria-label="Address for the room">'
            + "".join(
                (
                    f'<button type="button" name="_address" value="{escape(each)}" '
                    f'aria-pressed="{str(each == current).lower()}">{escape(each)}</button>'
                )
                for each in addresses()
            )
            + "</div>"
        )
    return html
