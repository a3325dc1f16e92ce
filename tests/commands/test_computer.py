"""What differs on Windows and macOS, with each imitated on this system."""

import asyncio
import fcntl
import os
import socket
from types import SimpleNamespace

import pytest
import tzlocal
import uvicorn

from squarescores import computer
from squarescores.data import backup


def pretend(monkeypatch, platform):
    monkeypatch.setattr(computer, "sys", SimpleNamespace(platform=platform))


def test_windows_gets_the_selector_loop_and_no_more_streams_than_it_can_watch(monkeypatch):
    pretend(monkeypatch, "win32")
    loop = uvicorn.Config("", loop=computer.event_loop(), log_config=None).get_loop_factory()()
    loop.close()
    assert isinstance(loop, asyncio.SelectorEventLoop)
    assert computer.most_streams() < 512


@pytest.mark.parametrize(("named", "zone"), [("Pacific/Auckland",) * 2, ("Nowhere/Land", "UTC")])
def test_the_zone_is_the_computers_own(monkeypatch, named, zone):
    monkeypatch.setattr(tzlocal, "get_localzone_name", lambda: named)
    assert computer.zone() == zone


@pytest.mark.parametrize(
    ("platform", "scutil", "name"),
    [
        ("darwin", '[ "$*" = "--get LocalHostName" ] && echo Mums-MacBook', "mums-macbook.local"),
        ("darwin", "exit 1", "dhcp-17.local"),
        ("linux", "echo Mums-MacBook", "dhcp-17.local"),
    ],
)
def test_a_mac_is_known_by_its_bonjour_name(monkeypatch, tmp_path, platform, scutil, name):
    pretend(monkeypatch, platform)
    (tmp_path / "scutil").write_text(f"#!/bin/sh\n{scutil}\n")
    (tmp_path / "scutil").chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(socket, "gethostname", lambda: "DHCP-17.home")
    assert computer.local_name() == name


def test_a_backup_on_a_mac_is_flushed_past_the_disks_cache(monkeypatch, transactional_db, tmp_path):
    pretend(monkeypatch, "darwin")
    flushed = []
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda fd, op: flushed.append((os.fstat(fd).st_ino, op)))
    backup.back_up(file := tmp_path / "scores.backup")
    assert flushed == [(file.stat().st_ino, 51), (tmp_path.stat().st_ino, 51)]
