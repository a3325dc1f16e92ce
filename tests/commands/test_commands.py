import os
import pty
import signal
import socket
import subprocess
import sys
import tomllib
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
import segno
from django.core.management import color, get_commands

from squarescores import cli
from squarescores.server import addresses, banner
from tests.server.clients import Client, is_open
from tests.servers import ROOT, free_port, wait_until

SERVE = ("serve", "--host", "127.0.0.1", "--port")


@contextmanager
def started(home, *arguments, output):
    command = [sys.executable, *map(str, arguments)]
    with subprocess.Popen(command, env=home.env, cwd=ROOT, stdout=output, stderr=output) as process:
        try:
            yield process
        finally:
            process.kill()


def test_a_terminal_is_shown_the_latest_links_and_a_log_is_not(home):
    scorer, watch, *_ = home.links()
    screen, terminal = pty.openpty()
    with started(home, "-m", "squarescores", *SERVE, 0, output=terminal):
        os.close(terminal)
        shown = b""
        while b"Ctrl-C" not in shown:
            shown += os.read(screen, 4096)
    os.close(screen)
    assert f"{scorer}  Alice & Ben" in shown.decode()
    assert watch not in shown.decode()
    with home.server() as server:
        log = server.log.read_text()
    assert f"http://127.0.0.1:{server.port}/" in log
    assert "/t/" not in log


def test_a_background_job_stops_when_interrupted_as_soon_as_it_has_started(new_home):
    job = "import signal, squarescores.cli as cli; signal.signal(2, signal.SIG_IGN); cli.main()"
    with started(new_home, "-c", job, *SERVE, 0, output=subprocess.PIPE) as process:
        assert any(b"Ctrl-C" in line for line in process.stdout)
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 0


def test_the_banner_gives_phones_their_address_and_its_qr_code(
    db, settings, tmp_path, monkeypatch, capsys
):
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(addresses, "lan_addresses", lambda: ["192.168.1.20"])
    banner.announce("", 8000, "")
    shown = capsys.readouterr().out
    assert "On this computer:  http://localhost:8000/" in shown
    assert "On the same Wi-Fi: http://192.168.1.20:8000/" in shown
    assert ".local:8000/" in shown
    drawn = [line[4:-2] for line in shown.splitlines() if "█" in line][1:]
    dark = [[cell in lower for cell in line] for line in drawn for lower in (" ▄", " ▀")]
    code = segno.make_qr("http://192.168.1.20:8000/").matrix
    assert dark[: len(code)] == [list(map(bool, row)) for row in code]


@pytest.mark.parametrize(
    ("platform", "env", "coloured"),
    [("linux", {}, True), ("win32", {"WT_SESSION": "1"}, True), ("win32", {}, False)],
    ids=["Linux", "Windows Terminal", "classic console"],
)
def test_the_qr_code_has_escape_codes_only_where_they_are_obeyed(
    db, settings, monkeypatch, capsys, platform, env, coloured
):
    settings.PUBLIC_URL = "http://192.168.1.20:8000"
    terminal = SimpleNamespace(isatty=lambda: True)
    monkeypatch.setattr(color, "sys", SimpleNamespace(platform=platform, stdout=terminal))
    monkeypatch.setattr(color, "os", SimpleNamespace(environ=env))
    banner.announce("", 8000, "")
    shown = capsys.readouterr().out
    assert ("█" in shown, "\x1b" in shown) == (True, coloured)


@pytest.mark.parametrize(("host", "advice"), [("", "no network"), ("::1", "leave out --host")])
def test_the_banner_says_when_phones_cannot_join(
    db, settings, tmp_path, monkeypatch, capsys, host, advice
):
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(addresses, "lan_addresses", list)
    banner.announce(host, 8000, "")
    assert advice in capsys.readouterr().out


def test_tables_lists_names_in_any_script_whatever_the_locale(home):
    listed = home.run("tables", LC_ALL="C", PYTHONCOERCECLOCALE="0", PYTHONUTF8="0")
    assert listed.index("Alice & Ben") < listed.index("Zoë & 李明")
    assert listed.count("Scorer link: http://") == listed.count("Watch link:  http://") == 2


def test_a_busy_port_gets_one_line_with_the_fix(new_home):
    with socket.create_server(("127.0.0.1", 0)) as other:
        assert "or add --port" in new_home.refusal(*SERVE, other.getsockname()[1])


@pytest.mark.parametrize(
    ("arguments", "env", "fix"),
    [
        ((*SERVE, "70000"), {}, "from 0 to 65535"),
        (("shell",), {}, "See `squarescores --help`"),
        (("serve", "--workers", "0"), {}, "from 1 to 64"),
        (("tables",), {"SQUARESCORES_DATA_DIR": __file__}, "a folder that you can write to"),
        (("tables",), {"SQUARESCORES_PROXIES": "nginx"}, "List addresses or networks"),
        (("restore", "no-such-file"), {}, "There is no file no-such-file"),
    ],
)
def test_a_mistake_gets_one_line_with_the_fix(new_home, arguments, env, fix):
    assert fix in new_home.refusal(*arguments, **env)


@pytest.mark.parametrize(
    ("arguments", "code"),
    [(("tables",), 0), (("restore", "no-such-file"), 1), (("export", "x", "--format", "xml"), 2)],
)
def test_manage_py_and_squarescores_say_the_same(home, arguments, code):
    front = home.python("-m", "squarescores", *arguments)
    django = home.python("manage.py", *arguments)
    assert front.returncode == django.returncode == code
    assert front.stdout + front.stderr != ""
    assert front.stdout == django.stdout
    assert front.stderr == django.stderr.replace("manage.py", "squarescores")


def test_help_needs_no_data_folder(new_home):
    shown = new_home.run("--help", SQUARESCORES_DATA_DIR=__file__)
    assert all(name in shown for name in cli.COMMANDS)


def test_it_says_its_version(new_home):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert new_home.run("--version", SQUARESCORES_DATA_DIR=__file__) == f"squarescores {version}\n"


def test_a_restart_leaves_unchanged_static_files_alone(new_home):
    def written():
        return {
            path: path.stat().st_ctime_ns for path in new_home.folder.glob("static/snap/**/*.*")
        }

    server = new_home.server()
    server.borrows_static_files = False
    with server:
        first = written()
    with server:
        assert written() == first != {}


def test_migrate_and_runserver_work_and_log_no_link(new_home, tmp_path):
    assert "snap.0001_initial... OK" in new_home.manage("migrate")
    port, log = free_port(), tmp_path / "log"
    command = ("manage.py", "runserver", "--noreload", f"127.0.0.1:{port}")
    with log.open("w") as output, started(new_home, *command, output=output) as process:
        wait_until(lambda: process.poll() is not None or is_open(port))
        assert Client(port).get(f"/t/{'k' * 22}/history/").status == 404
        assert b":root" in Client(port).get("/static/snap/css/base.css").body
    assert "GET /t/[hidden]/history/" in log.read_text()
    assert "k" * 22 not in log.read_text()


def test_the_manual_names_every_command():
    manual = (ROOT / "docs/settings.md").read_text(encoding="utf-8")
    commands = [name for name, app in get_commands().items() if app == "squarescores"]
    assert sorted(commands) == sorted(cli.COMMANDS)
    assert [name for name in commands if f"`squarescores {name}" not in manual] == []
