"""`squarescores serve`: take the port, get the data ready, then run uvicorn."""

import errno
import os
import signal
import socket
from contextlib import suppress

import uvicorn
from django.conf import settings
from django.core.management import CommandError
from django.db import Error, connection
from uvicorn.supervisors import Multiprocess

from snap import changes, sql
from squarescores import DEFAULT_PORT, computer
from squarescores.data import kept, upgrade
from squarescores.server import addresses, banner, housekeeping, static


def serve(host: str, port: int, workers: int) -> None:
    # A background job starts with SIGINT ignored, and uvicorn listens only once it is up.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    with _listen(host, port) as listener, upgrade.data_in_use():
        port = listener.getsockname()[1]
        static.collect()
        addresses.remember(host, port)
        computer.allow_many_connections()
        # Asked before today's backup can take the place of the one that it names.
        warning = kept.loss_warning()
        # Once it has stopped, uvicorn raises again the signal that stopped it.
        with housekeeping.in_the_background(), suppress(KeyboardInterrupt):
            banner.announce(host, port, warning)
            _run(listener, workers)
        _fold_in_the_log()
    # A normal exit would wait for any request that outlived the grace period.
    os._exit(0)


def _listen(host: str, port: int) -> socket.socket:
    both_kinds = host in ("", "::") and socket.has_dualstack_ipv6()
    family = socket.AF_INET6 if both_kinds or ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=both_kinds)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            other = port + 1 if port < 65535 else DEFAULT_PORT
            fix = f"Port {port} is in use. Stop the other program, or add --port {other}."
        elif error.errno == errno.EACCES and port > 1023:
            # Windows reserves ports a hundred or more at a time, so the next would be no better.
            other = port + 1000 if port <= 64535 else DEFAULT_PORT
            fix = f"This computer has reserved port {port}. Choose another, such as --port {other}."
        elif error.errno == errno.EACCES:
            fix = f"Only an administrator may use port {port}. Choose a --port above 1023."
        else:
            fix = f"Cannot listen at {host}. Give --host an address of this computer, or omit it."
        raise CommandError(fix) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _fold_in_the_log() -> None:
    """A stopped server's data is then one file, which is safe to copy or to replace."""
    if connection.vendor == "sqlite":
        with suppress(changes.Busy, Error), changes.write_lock():
            sql.run("PRAGMA busy_timeout=0")
            sql.run("PRAGMA wal_checkpoint(TRUNCATE)")


def _run(listener: socket.socket, workers: int) -> None:
    config = uvicorn.Config(
        "squarescores.asgi:application",
        factory=True,
        workers=workers,
        http="squarescores.server.protocol:Protocol",
        loop=computer.event_loop(),
        ws="none",
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        forwarded_allow_ips=settings.TRUSTED_PROXIES,
        # Longer than Caddy, Traefik and Tailscale keep one, or it could close as they reuse it.
        timeout_keep_alive=130,
        timeout_graceful_shutdown=1,
        timeout_worker_healthcheck=30,
    )
    if workers == 1:
        uvicorn.Server(config).run([listener])
    else:
        Multiprocess(config, [listener]).run()
