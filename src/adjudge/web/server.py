"""Listening: the socket, this machine's addresses, and starting and stopping."""

import os
import re
import socket
from collections.abc import Iterator
from contextlib import closing, contextmanager
from ipaddress import IPv4Address
from pathlib import Path
from threading import Thread
from typing import Any, NamedTuple

import psutil
import uvicorn

from adjudge.core.errors import BadInput
from adjudge.web.app import create_app
from adjudge.web.security import public
from adjudge.web.services import Services
from adjudge.web.settings import Settings

# The usual names of the networks of containers, virtual machines and VPNs, on Linux, macOS and Windows.
_VIRTUAL = re.compile(
    r"^(docker|podman|br-|bridge\d|lx[cd]br|virbr|veth|vboxnet|vmnet|u?tun|tap|wg|zt)"
    r"|virtualbox|vmware|vpn|tailscale|zerotier|wireguard",
    re.IGNORECASE,
)


KEEP_ALIVE = 150
"""Longer than clients and proxies keep a connection, Caddy's 120 s too, so no order meets a closing one."""


class Site(NamedTuple):
    """A server that is running. `token` is the game master's."""

    url: str
    token: str
    services: Services
    thread: Thread


@contextmanager
def running(
    folder: Path, *, port: int = 0, lan: bool = False, public_url: str | None = None, **options: Any
) -> Iterator[Site]:
    """Serve from a thread until the block ends. Port 0 is any free one; `options` are more `Settings`."""
    networks = lan_addresses() if lan else {}
    options |= {"lan": tuple(networks), "networks": networks}
    if public_url is not None:
        options["public_url"] = public.public_url(public_url)
    with _listen("0.0.0.0" if lan else "127.0.0.1", port) as listener:
        services = Services(Settings(folder=folder, port=listener.getsockname()[1], **options))
        with closing(services.database):
            # No access log: the address of a stream of events may hold its token.
            config = uvicorn.Config(
                create_app(services),
                log_level="warning",
                access_log=False,
                proxy_headers=False,
                lifespan="off",
                ws="none",
                timeout_keep_alive=KEEP_ALIVE,
                timeout_graceful_shutdown=3,
            )
            server = uvicorn.Server(config)
            thread = Thread(target=server.run, args=[[listener]], name="server", daemon=True)
            thread.start()
            try:
                services.wake_bots()
                yield Site(services.settings.url, services.database.master_token, services, thread)
            finally:
                services.close()
                server.should_exit = True
                thread.join()


def lan_addresses() -> dict[str, str]:
    """This machine's addresses, each with its network's name, with the likeliest for a home first."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = {
        IPv4Address(each.address): name
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET
    }

    def unlikeliness(address: IPv4Address) -> tuple[object, ...]:
        # 172.16.0.0/12 is mostly containers' own, and 100.64.0.0/10 a VPN's.
        text, is_virtual = str(address), bool(_VIRTUAL.search(found[address]))
        return is_virtual, not text.startswith("192.168."), not text.startswith("10."), address

    usable = sorted(
        (each for each in found if not (each.is_loopback or each.is_link_local)), key=unlikeliness
    )
    if not usable:
        raise BadInput("this machine is on no network: join one, or leave out --lan")
    return {str(each): found[each] for each in usable}


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise BadInput("must be from 0 to 65535", "--port")
    try:
        listener = socket.create_server((host, port))
    except OSError as error:
        reason = os.strerror(error.errno or 0).lower()
        raise OSError(f"cannot listen on port {port} ({reason}): choose another with --port") from None
    # asyncio sets this only on sockets of its own making. Without it, each answer waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
