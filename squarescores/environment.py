"""Reads each setting from the environment. A bad value stops with one line that says the fix."""

import importlib.util
import ipaddress
import os
import re
import secrets
import sqlite3
import warnings
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
import filelock
import platformdirs
from django.core.exceptions import ImproperlyConfigured

DATABASE_WAIT_SECONDS = 3
SECRET_FILE = "secret-key"


def data_dir() -> Path:
    chosen = _read("SQUARESCORES_DATA_DIR") or platformdirs.user_data_dir("squarescores", False)
    folder = Path(chosen).expanduser().resolve()
    try:
        # Whoever can read this folder can read every link.
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / "static").mkdir(exist_ok=True)
    except OSError as error:
        raise _unusable(folder, error) from error
    return folder


def secret_key(folder: Path) -> str:
    """Made once and kept, by whichever process starts first."""
    file = folder / SECRET_FILE
    try:
        with filelock.FileLock(f"{file}.lock"):
            if not file.exists() or not file.read_text().strip():
                file.touch(mode=0o600)
                file.write_text(secrets.token_urlsafe(48))
            return file.read_text().strip()
    except OSError as error:
        raise _unusable(folder, error) from error


def public_url() -> str:
    """Spelt as a browser spells its origin: lower case, and without the scheme's usual port."""
    given = _read("SQUARESCORES_URL")
    if not given:
        return ""
    parts = re.fullmatch(
        r"(https?)://([a-z0-9.-]+|\[[0-9a-f:]+\])(?::([0-9]{1,5}))?/*", given.lower()
    )
    if not parts or int(parts[3] or 0) > 65535:
        raise ImproperlyConfigured(
            f"SQUARESCORES_URL is {given!r}. Set it to an address with no path, "
            "such as https://scores.example.org, or leave it unset."
        )
    scheme, host, port = parts.groups()
    usual = port in (None, "443" if scheme == "https" else "80")
    return f"{scheme}://{host}" if usual else f"{scheme}://{host}:{port}"


def host_names() -> list[str]:
    """Further names to answer to. One that starts with a dot covers every name under it."""
    names = _read("SQUARESCORES_HOSTS").lower().replace(",", " ").split()
    for name in names:
        if not re.fullmatch(r"\.?[a-z0-9-]+(\.[a-z0-9-]+)*", name):
            raise ImproperlyConfigured(
                f"SQUARESCORES_HOSTS has {name!r}. List names with no http:// and no port, "
                "such as nas.fritz.box, or .example.org for every name under that one."
            )
    return names


def passphrase() -> str:
    return _read("SQUARESCORES_PASSPHRASE")


def trusted_proxies() -> list[str]:
    listed = (_read("SQUARESCORES_PROXIES") or "127.0.0.1,::1").replace(",", " ").split()
    try:
        return [str(ipaddress.ip_network(proxy)) for proxy in listed]
    except ValueError as error:
        raise ImproperlyConfigured(
            f"SQUARESCORES_PROXIES: {error}. List addresses or networks, such as 10.0.0.0/24."
        ) from error


def database(folder: Path) -> dict[str, Any]:
    url = _read("DATABASE_URL")
    if not url:
        return _sqlite(folder / "squarescores.sqlite3")
    try:
        with warnings.catch_warnings(action="ignore"):
            scheme, given = urlsplit(url).scheme, environ.Env.db_url_config(url)
    except ValueError:
        scheme, given = "", {}
    if scheme == "sqlite" and given.get("NAME", ":memory:") != ":memory:":
        return _sqlite(Path(given["NAME"]).resolve())
    if scheme in ("postgres", "postgresql") and given.get("NAME"):
        return _postgres(given)
    # The value is not repeated, because it may hold a password.
    raise ImproperlyConfigured(
        "DATABASE_URL is not understood. Write it as postgres://user:password@host:5432/name, "
        "or leave it unset to use SQLite."
    )


def _sqlite(file: Path) -> dict[str, Any]:
    if sqlite3.sqlite_version_info < (3, 35):
        raise ImproperlyConfigured(
            f"This Python has SQLite {sqlite3.sqlite_version}. Install one with 3.35 or later."
        )
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": str(file),
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A transaction that starts as a read cannot wait for its turn to write.
            "transaction_mode": "IMMEDIATE",
            "timeout": DATABASE_WAIT_SECONDS,
            # A commit must outlive a power cut, which on macOS also takes `fullfsync`.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
        },
    }


def _postgres(given: dict[str, Any]) -> dict[str, Any]:
    if not importlib.util.find_spec("psycopg"):
        raise ImproperlyConfigured(
            "DATABASE_URL names PostgreSQL, which needs its driver: pip install 'psycopg[binary]'"
        )
    options = {
        "application_name": "squarescores",
        # Left alone, PostgreSQL waits for a silent host for minutes, and for a lock for ever.
        "connect_timeout": DATABASE_WAIT_SECONDS,
        "tcp_user_timeout": DATABASE_WAIT_SECONDS * 1000,
    }
    options |= given.get("OPTIONS", {})
    options["options"] = f"-c lock_timeout={DATABASE_WAIT_SECONDS}s {options.get('options', '')}"
    return given | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True, "OPTIONS": options}


def _read(name: str) -> str:
    return os.environ.get(name, "").strip()


def _unusable(folder: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"Cannot keep data in {folder} ({error.strerror}). "
        "Set SQUARESCORES_DATA_DIR to a folder that you can write to."
    )
