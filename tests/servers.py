"""The real `squarescores serve`, in a process of its own on loopback."""

import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import quote

from django.db import connection

ROOT = Path(__file__).parent.parent


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def url_of_test_database():
    db = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"sqlite:///{db['NAME']}"
    login = f"{quote(db['USER'])}:{quote(db['PASSWORD'])}"
    return f"postgres://{login}@{db['HOST']}:{db['PORT']}/{db['NAME']}"


class Server:
    program = (sys.executable, "-m", "squarescores")
    cwd = ROOT

    def __init__(self, data_dir, *options, **env):
        self.port = free_port()
        self.url = f"http://snap.test:{self.port}"
        self.local_url = f"http://localhost:{self.port}"
        self.options = options
        self.log = Path(data_dir) / "server.log"
        self.process = None
        inherited = {
            name: value
            for name, value in os.environ.items()
            if name not in ("DJANGO_SETTINGS_MODULE", "DJANGO_ALLOW_ASYNC_UNSAFE", "DATABASE_URL")
        }
        own = {"SQUARESCORES_DATA_DIR": str(data_dir), "SQUARESCORES_URL": self.url}
        self.env = inherited | own | env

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
        command = [*self.program, "serve", "--host", "127.0.0.1"]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*command, "--port", str(self.port), *self.options],
                env=self.env,
                cwd=self.cwd,
                stdout=log,
                stderr=log,
            )
        for _ in range(1200):
            assert self.running, self.log.read_text()
            try:
                with socket.create_connection(("127.0.0.1", self.port), timeout=30) as probe:
                    probe.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
                    if probe.recv(1):
                        return
            except OSError:
                time.sleep(0.05)
        raise AssertionError(f"The server did not start:\n{self.log.read_text()}")

    def stop(self, how=signal.SIGINT):
        if self.running:
            self.process.send_signal(how)
            self.process.wait(30)
