"""The stored form of a table's unread news. docs/saves.md describes it."""

from typing import Final, get_args

from sidepot.base.checks import whole
from sidepot.game import save
from sidepot.game.events import HoleDealt
from sidepot.game.save import Saved
from sidepot.game.setup import check_seat
from sidepot.game.table import notices
from sidepot.game.table.news import Item, NewsLog
from sidepot.game.table.player import check_name
from sidepot.game.view_json import event_from_json, event_to_json

MOVE_KEYS: Final = ("name", "from_table", "from_seat", "to_table", "to_seat", "reason")
NOTICES: Final[dict[str, tuple[type, tuple[str, ...]]]] = {
    "joined": (notices.Joined, ("name", "stack")),
    "left": (notices.Left, ("name", "stack")),
    "busted": (notices.Busted, ("name",)),
    "finished": (notices.Finished, ("name", "place", "prize")),
    "knockout": (notices.Knockout, ("name", "by", "bounty")),
    "added_on": (notices.AddedOn, ("name", "chips")),
    "moved": (notices.Moved, MOVE_KEYS),
    "hand_began": (notices.HandBegan, ("number",)),
    "undone": (notices.Undone, ()),
}
_NOTICE_NAMES: Final = {kind: name for name, (kind, _) in NOTICES.items()}
_LOG_KEYS: Final = ("dropped", "events_logged")


def news_to_json(log: NewsLog) -> Saved:
    return save.to_keys(log, _LOG_KEYS) | {
        "items": list(map(_item_to_json, log.items)),
        "places": list(log.places.items()),
    }


def news_from_json(saved: Saved) -> NewsLog:
    log = NewsLog(list(map(_item_from_json, saved["items"])), **save.from_keys(saved, _LOG_KEYS))
    save.check_types(log)
    for name, place in saved["places"]:
        log.places[name and check_name(name)] = whole(place, "a place", 0, log.end)
    return log


def check_notice(notice: notices.Notice) -> None:
    save.check_types(notice)
    if isinstance(notice, notices.Moved) and notice.reason not in get_args(notices.MoveReason):
        raise ValueError("reason")


def _item_to_json(item: Item) -> Saved:
    if isinstance(item.public, notices.Notice):
        name = _NOTICE_NAMES[type(item.public)]
        return {"type": name, **save.to_keys(item.public, NOTICES[name][1])}
    private = {"private": event_to_json(item.private)} if item.private else {}
    return event_to_json(item.public) | {"names": item.names, **private}


def _item_from_json(saved: Saved) -> Item:
    if saved["type"] in NOTICES:
        kind, keys = NOTICES[saved["type"]]
        notice = kind(**save.from_keys(saved, keys))
        check_notice(notice)
        return Item(notice)
    names, private = tuple(map(check_name, saved["names"])), None
    if "seat" in saved:
        check_seat(saved["seat"], len(names))
    if "private" in saved:
        dealt = event_from_json(saved["private"])
        private = HoleDealt(check_seat(dealt.seat, len(names)), dealt.cards)
    return Item(event_from_json(saved), names, private)
