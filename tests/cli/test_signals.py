import signal
import subprocess
import sys

import pytest

IN_A_CALLBACK = """
import ctypes, signal, sys, time
from sidepot.cli.terminal import clean_shutdown

signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    with clean_shutdown():
        ctypes.CFUNCTYPE(None)(lambda: signal.raise_signal(int(sys.argv[1])))()
        for _ in range(1000):
            time.sleep(0.01)
except KeyboardInterrupt:
    sys.exit(130)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="no process ends by a signal there")
@pytest.mark.parametrize(("sent", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, -15)])
def test_a_signal_that_comes_while_numba_calls_back_is_not_lost(sent, status):
    command = [sys.executable, "-c", IN_A_CALLBACK, str(int(sent))]
    done = subprocess.run(command, capture_output=True)
    assert (done.returncode, done.stderr) == (status, b"")
