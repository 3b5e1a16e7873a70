"""The limits that docs/study.md states."""

from typing import Final

MAX_FILE: Final = 2**30
"""Bytes in one dropped file."""
MAX_FORM: Final = 2**17
"""Bytes in any other request."""
MAX_RANGE: Final = 20_000
MAX_WAITING: Final = 8
"""Requests for one process."""
MAX_SOLVER_MEMORY: Final = 4 * 10**9
MAX_ITERATIONS: Final = 2000
JOB_SECONDS: Final = 300
"""The first job may have to compile the solver."""
FILE_SECONDS: Final = 3600
