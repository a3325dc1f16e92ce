"""The real `squarescores serve`, in a process of its own on loopback."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from urllib.parse import quote

from django.db import connection

ROOT = Path(__file__).parent.parent
# The last would have every process compile the project again.
NOT_INHERITED = (
    "DJANGO_SETTINGS_MODULE",
    "DJANGO_ALLOW_ASYNC_UNSAFE",
    "DATABASE_URL",
    "PYTHONDONTWRITEBYTECODE",
)

# The seconds after which a test gives up on what should happen at once. None should come near it.
PATIENCE = 90

_reserved = []


def free_port():
    """A port that no test running beside this one is given, even while its server restarts."""
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    port = holder.getsockname()[1]
    # Only Linux lets a server listen at a port that is bound like this.
    if sys.platform == "linux":
        _reserved.append(holder)
    else:
        holder.close()
    return port


def wait_until(condition, seconds=PATIENCE):
    """For what sends no signal when it happens. Returns the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return value


def inherited():
    return {name: value for name, value in os.environ.items() if name not in NOT_INHERITED}


@cache
def collected():
    """Hashing and compressing is most of a first start, so it is done once for all servers."""
    folder = ROOT / ".pytest_cache/data"
    collect = "from squarescores.server import static; static.collect()"
    subprocess.run(
        [sys.executable, "manage.py", "shell", "--verbosity=0", "--command", collect],
        env=inherited() | {"SQUARESCORES_DATA_DIR": str(folder)},
        cwd=ROOT,
        check=True,
    )
    return folder / "static"


def url_of_test_database():
    db = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"sqlite:///{db['NAME']}"
    login = f"{quote(db['USER'])}:{quote(db['PASSWORD'])}"
    return f"postgres://{login}@{db['HOST']}:{db['PORT']}/{db['NAME']}"


class Server:
    program = (sys.executable, "-m", "squarescores")
    cwd = ROOT
    borrows_static_files = True

    def __init__(self, data_dir, *options, **env):
        self.port = free_port()
        self.url = f"http://snap.test:{self.port}"
        self.local_url = f"http://localhost:{self.port}"
        self.options = options
        self.log = Path(data_dir) / "server.log"
        self.process = None
        own = {"SQUARESCORES_DATA_DIR": str(data_dir), "SQUARESCORES_URL": self.url}
        self.env = inherited() | own | env

    @classmethod
    def on_test_database(cls, data_dir, *options, **env):
        return cls(data_dir, *options, DATABASE_URL=url_of_test_database(), **env)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    def start(self):
        static = self.log.with_name("static")
        if self.borrows_static_files and not any(static.glob("*")):
            shutil.copytree(collected(), static, dirs_exist_ok=True)
        command = [*self.program, "serve", "--host", "127.0.0.1"]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*command, "--port", str(self.port), *self.options],
                env=self.env,
                cwd=self.cwd,
                stdout=log,
                stderr=log,
            )
        wait_until(self._answers)

    def stop(self, how=signal.SIGINT):
        if self.running:
            self.process.send_signal(how)
            self.process.wait(PATIENCE)

    @contextmanager
    def hanging(self):
        """Connections are made and requests sent, but nothing is answered until afterwards."""
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    def _answers(self):
        assert self.running, self.log.read_text()
        address = "127.0.0.1", self.port
        with suppress(OSError), socket.create_connection(address, PATIENCE) as probe:
            probe.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
            return probe.recv(1)
