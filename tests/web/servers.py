"""Real servers on loopback."""

import re
import subprocess
import sys
import threading
import time

from sidepot.study.index.store import Index
from sidepot.web.common.serving import listen
from sidepot.web.study import server as study
from sidepot.web.table.config import Config, Limits, Rate
from sidepot.web.table.server import make_server
from sidepot.web.table.store import Store

PATIENCE = 20
_FAST = Rate(10**6, 10**6)
_UNHURRIED = {"messages": _FAST, "chat": _FAST, "requests": _FAST, "downloads": _FAST}


def until(is_so, what="it"):
    deadline = time.monotonic() + PATIENCE
    while not (found := is_so()):
        assert time.monotonic() < deadline, f"{what} did not happen"
        time.sleep(0.005)
    return found


class Server:
    """In a thread of this process, so a test can choose its cards, its bots and its pace."""

    def __init__(self, database, port=0, limits=None, **config):
        self.database = database
        self.store = Store(database)
        self._listener = listen("127.0.0.1", port)
        self.port = self._listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        limits = Limits(**_UNHURRIED | (limits or {}))
        self._server = make_server(Config(limits=limits, **config), self.store)
        self.rooms = self._server.config.app.state.rooms
        self._thread = threading.Thread(target=self._server.run, args=([self._listener],))
        self._thread.daemon = True
        self._thread.start()
        until(lambda: self._server.started)

    def stop(self):
        self._server.should_exit = True
        self._thread.join(PATIENCE)
        self.store.close()


class Study:
    """`sidepot study`, in a thread of this process."""

    def __init__(self, file):
        self.index, listener = Index(file), study.listen(0)
        self.port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self._server = study.Server(self.index, workers=1)
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()
        until(lambda: self._server.started)

    def stop(self):
        self._server.should_exit = True
        self._thread.join(PATIENCE)
        self.index.close()


class Process:
    """`sidepot serve` itself."""

    def __init__(self, database, port=0, options=(), **popen):
        self.database = database
        command = [sys.executable, "-m", "sidepot", "serve", "--database", str(database)]
        self.process = subprocess.Popen(
            [*command, "--port", str(port), *options],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            **popen,
        )
        self.output = ""
        while "Ctrl+C" not in self.output:
            line = self.process.stdout.readline()
            assert line, self.output
            self.output += line
        self.port = port or int(re.search(r"127\.0\.0\.1:(\d+)", self.output)[1])
        self.url = f"http://127.0.0.1:{self.port}"

    def stop(self):
        """As `kill -9` does."""
        if self.process.poll() is None:
            self.process.kill()
            self.output += self.process.communicate()[0]
