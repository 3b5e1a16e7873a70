"""The type of a None that another reading, such as `is_over`, has already ruled out.

A user's type checker then checks the value's use, and asks for no second test. Typeshed does the
same. `make lint` checks Sidepot's own source with `tools/strict_none.py` in place of this file.
"""

from typing import Any, TypeAlias

MaybeNone: TypeAlias = Any
