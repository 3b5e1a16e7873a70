import subprocess
import sys

TWO_KERNELS = """
import numba
from sidepot.cli.display.progress import compile_notice
for function in (lambda: 1, lambda: 2):
    with compile_notice():
        numba.njit(function)()
"""


def test_the_first_time_is_announced_once():
    done = subprocess.run([sys.executable, "-c", TWO_KERNELS], capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("the first time only")) == (0, 1)
