"""What Linux, macOS and Windows each do in their own way."""

import os
import socket
import subprocess
import sys
import warnings
from contextlib import suppress
from pathlib import Path

import tzlocal

from snap.web.zones import zone_or_utc


def zone() -> str:
    """The computer's time zone, or UTC if it names none."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return zone_or_utc(tzlocal.get_localzone_name())
    except (LookupError, OSError, ValueError):
        return "UTC"


def local_name() -> str:
    """The name that it answers to on the Wi-Fi."""
    name = socket.gethostname()
    if sys.platform == "darwin":
        # A Mac takes its host name from the router, and keeps its Bonjour name elsewhere.
        with suppress(OSError, subprocess.SubprocessError):
            ask = ["scutil", "--get", "LocalHostName"]
            name = subprocess.check_output(ask, text=True, timeout=5).strip() or name
    return f"{name.partition('.')[0].lower()}.local"


def event_loop() -> str:
    """For uvicorn. Windows' usual loop closes its listener for good after one failed accept."""
    return "asyncio:SelectorEventLoop" if sys.platform == "win32" else "auto"


def most_streams() -> int:
    """Windows' selector loop watches at most 512 sockets, and pages need some of them."""
    return 200 if sys.platform == "win32" else 10_000


def allow_many_connections() -> None:
    """Each stream is an open file, and a process often starts with room for 256 or 1,024."""
    if sys.platform != "win32":
        import resource

        allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 65_536 if ceiling == resource.RLIM_INFINITY else min(65_536, ceiling)
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), ceiling))


def sync(path: Path) -> None:
    """Return once a file, or a folder's list of files, would outlive a power cut."""
    if sys.platform == "win32" and path.is_dir():
        return  # Windows cannot open a folder.
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":
            import fcntl

            # There `fsync` stops at the disk's own cache. A network drive can go no further.
            with suppress(OSError):
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)
