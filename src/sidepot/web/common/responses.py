"""What every answer over HTTP carries."""

from typing import Any, Final, TypeAlias

from fastapi import Response
from pydantic_core import to_json

HEADERS: Final = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}

Json: TypeAlias = dict[str, Any]


def json_response(value: object, status: int = 200) -> Response:
    return Response(to_json(value), status, HEADERS, "application/json")
