"""The addresses at which a room can reach this laptop, and their QR codes."""

import ipaddress
import os
import re
from functools import lru_cache
from itertools import zip_longest

import ifaddr
import segno
from htmltools import HTML, Tag

from .page.markup import markup, sender, tag

#: The launcher tells the app the room's addresses through this variable, separated by spaces.
ADDRESSES = "BAYES_EXPLORER_ADDRESSES"
_VIRTUAL = re.compile(r"docker|veth|virbr|vmnet|vbox|virtual|br-|bridge|tun|tap|wg|vpn|tailscale|zt", re.IGNORECASE)
# Colours 16 and 231 are black and white in every terminal theme, which the first sixteen are not.
_BLACK_ON_WHITE, _ON_BLACK, _ON_WHITE, _PLAIN = "\x1b[38;5;16;48;5;231m", "\x1b[48;5;16m", "\x1b[48;5;231m", "\x1b[0m"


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
def _qr_svg(link: str) -> str:
    return segno.make(link, error="m", micro=False).svg_inline(omitsize=True, light="#fff", border=3)


def qr_code(link: str) -> Tag:
    return tag("span", HTML(_qr_svg(link)), class_="qr", role="img", aria_label=f"QR code for {link}")


def terminal_qr_code(link: str, *, has_blocks: bool) -> str:
    """It sets its own colours, so that it scans whatever the terminal's background."""
    rows = [list(row) for row in segno.make(link, micro=False).matrix_iter(border=3)]
    if has_blocks:
        pairs = zip_longest(rows[::2], rows[1::2], fillvalue=rows[0])
        lines = [_BLACK_ON_WHITE + "".join(" ▄▀█"[2 * a + b] for a, b in zip(*pair, strict=True)) for pair in pairs]
    else:
        lines = ["".join(f"{_ON_BLACK if dark else _ON_WHITE}  " for dark in row) for row in rows]
    return "\n".join(line + _PLAIN for line in lines)


def welcome_html(module: str, current: str) -> str:
    """The address, large, with a choice when the laptop is on several networks."""
    offered = [
        sender(each, f"{module}-address", each, aria_pressed=str(each == current).lower()) for each in addresses()
    ]
    choice = tag("div", offered, class_="buttons", role="group", aria_label="Address for the room")
    poster = tag("h2", "Open this on your phone"), qr_code(current), tag("p", current, class_="address")
    return markup(poster, choice if len(offered) > 1 else None)
