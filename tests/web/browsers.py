"""Chromium, driven as a person would drive it."""

import os
import shutil

PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
]


def chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    return os.environ.get("SIDEPOT_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def seat_of(visit, guest, size=DESKTOP, **options):
    return visit(f"{guest.server.url}/t/{guest.table_id}", size, guest, **options)


def button(page, name):
    return page.get_by_role("button", name=name, exact=isinstance(name, str))


def ready(page, look=".dock.my-turn"):
    """The controls ignore clicks for a moment after they change."""
    page.locator(f"{look} [aria-busy=false]").wait_for()
    return page
