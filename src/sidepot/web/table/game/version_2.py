"""Upgrading a game that release 2 stored."""

from typing import Any

from sidepot.game.table.table import Table


def upgrade(stored: dict[str, Any], table: Table) -> Table:
    """It did not record what a player had agreed to post, so all who owe wait for the big blind."""
    terms = stored["terms"]
    for wish in stored["requests"].values():
        wish.pop("wait", None)
        wish["buy_in"] = terms["buy_in"] if terms["tournament"] else 0
    stored |= {"chose_once": True, "last_results": []}
    return table
