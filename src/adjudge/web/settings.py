"""How a server is set up, and its limits on requests, which docs/limits.md states."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

BODY_BYTES = 500_000
RECORD_BYTES = 20_000_000  # in an upload
PICTURE_BYTES = 20 * 2**20  # in an upload, so that a file which any system calls 20 MB is taken
PICTURE_PIXELS = 50_000_000
MAP_PIXELS = 4096  # along a kept map's longer side, which every phone can draw
TOKEN_PIXELS = 384
KEPT_BYTES = 4_000_000  # of one picture
UNUSED_DAYS = 90  # for which a picture is kept that only a browser's unsaved draft may name
BACKUP_BYTES = 2_000_000_000  # packed or unpacked
BACKUP_FILES = 20_000
SEATS = 100  # in one battle
STREAMS = 20  # open at once for one seat
SIMULATED = 10_000  # battles
SWEPT = 200  # situations
SWEEP_SECONDS = 10
BOT_SECONDS = 60  # for one order
# With a public URL, for each of a seat's two lanes:
SEAT_SHARE = 0.2  # of one processor
SEAT_SECONDS = 10  # of the processor, which may be saved up
SEAT_QUEUE = 100  # requests


@dataclass(frozen=True, kw_only=True)
class Settings:
    """How a server is set up.

    `lan` holds this machine's addresses on its networks, and is empty for a server on loopback alone.
    """

    folder: Path
    port: int = 8000
    lan: tuple[str, ...] = ()
    networks: Mapping[str, str] = field(default_factory=dict)
    """What the system calls the network of each of those."""
    public_url: str | None = None
    """Where a proxy or a tunnel serves the table, with no closing slash. Then no address is trusted."""
    pace: float = 0.9
    """The seconds before each bot's order, unless a battle has its own."""
    rate: float = 200
    """Requests a second from one address or, in public, one token. It may save up three seconds' worth."""
    charts: bool = True
    """False where there is no matplotlib: each `chart` is then null."""

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def addresses_on_offer(self) -> tuple[str, ...]:
        """Those that invitations could lead to."""
        return () if self.public_url else self.lan
