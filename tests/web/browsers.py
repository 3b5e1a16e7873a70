"""Chromium, driven as a person would drive it."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
SMALLEST = (320, 568), (667, 320)
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
]
_UNREADABLE = Path(__file__).with_name("unreadable.js").read_text("utf-8")
_FREEZE = """() => {
    const [later, now, held] = [setTimeout, performance.now(), []];
    let isFrozen = true;
    performance.now = () => now;
    window.setTimeout = (call, wait) =>
        later(() => (isFrozen && wait < 1000 ? held.push(call) : call()), wait);
    window.thaw = () => {
        isFrozen = false;
        window.setTimeout = later;
        delete performance.now;
        for (const call of held) call();
    };
}"""


def chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    return os.environ.get("SIDEPOT_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def seat_of(visit, guest, size=DESKTOP, **options):
    return visit(f"{guest.server.url}/t/{guest.table_id}", size, guest, **options)


def button(page, name):
    return page.get_by_role("button", name=name, exact=isinstance(name, str))


def ready(page, look=".dock.my-turn"):
    """Controls ignore taps and keys for a moment after they change. A click waits by itself."""
    page.locator(look).wait_for()
    page.wait_for_function("() => !document.querySelector('[aria-disabled]')", polling=50)
    return page


def tap_through(page, *names):
    for name in names:
        button(page, name).last.click()


def faces(page, where):
    return page.locator(f"{where} [data-face]").evaluate_all("all => all.map(c => c.dataset.face)")


def lit(page):
    """The cards on the felt that are not dimmed."""
    return page.locator(".felt [data-face]").evaluate_all(
        "all => all.filter(c => getComputedStyle(c).filter === 'none').map(c => c.dataset.face)"
    )


@contextmanager
def in_an_instant(page):
    """No time passes for the page, however slow this machine is."""
    page.evaluate(_FREEZE)
    yield
    page.evaluate("thaw()")


def unreadable(page, *sizes):
    """What has no size, or is too small, too faint, cut off or covered, at each size."""
    found = []
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        found += [f"{width} x {height}: {each}" for each in page.evaluate(_UNREADABLE)]
    return found


def assert_drawn(page, *sizes):
    """All can be read as it is now, and at these sizes or else on the smallest phone."""
    own = page.viewport_size
    faults = unreadable(page, (own["width"], own["height"]), *(sizes or SMALLEST[:1]))
    page.set_viewport_size(own)
    assert not faults, "\n".join(faults)
