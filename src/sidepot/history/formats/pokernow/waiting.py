"""PokerNow lists the stacks of players whom it does not deal in."""

from sidepot.history.formats.draft import Draft
from sidepot.history.formats.positions import round_the_table


def waiting_for_the_button(draft: Draft) -> list[int]:
    """Those who sit between the button and the big blind, and do nothing in the hand."""
    table = draft.table
    bigs = [post.who for post in table.posts if post.kind == "big"]
    if not bigs:
        return []
    smalls = {post.who for post in table.posts if post.kind == "small"}
    ring, busy = round_the_table(table, range(len(table.players))), draft.busy()
    waiting, at = [], ring.index(bigs[0])
    for who in reversed(ring[at + 1 :] + ring[:at]):
        if table.players[who].number == table.button or who in busy - smalls:
            break
        waiting.append(who)
    return waiting
