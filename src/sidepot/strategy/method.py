"""A digest of the strategy, by which stored advice is known to be out of date."""

from functools import cache
from hashlib import sha256
from pathlib import Path


@cache
def digest() -> str:
    """It changes with the code and the data of the strategy and the solvers."""
    package, found = Path(__file__).parent.parent, sha256()
    for folder in ("strategy", "solver"):
        for path in sorted((package / folder).rglob("*")):
            if path.suffix in (".py", ".npz", ".json"):
                found.update(path.read_bytes())
    return found.hexdigest()[:16]
