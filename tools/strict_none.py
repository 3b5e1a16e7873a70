"""Stands in for `sidepot.base.maybe_none` in `make lint`, so that mypy asks for each None check."""

from typing import TypeAlias

MaybeNone: TypeAlias = None
