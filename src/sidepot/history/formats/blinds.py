"""The blinds of a hand whose record does not state them, or states them loosely."""

from typing import Final

from sidepot.history.formats.draft import Draft
from sidepot.history.formats.positions import Post, PostKind, TableTerms, round_the_table
from sidepot.language.phrase import Phrase
from sidepot.rules.blinds import blind_seats
from sidepot.rules.state import NOBODY
from sidepot.rules.structures import FixedLimit

_IMPLIED_POST: Final = Phrase(
    "{name} checks before the flop, and so is taken to have posted {blind}, which has no line."
)


def take_stakes(table: TableTerms, low: int, high: int, are_bets: bool = False) -> None:
    """A limit game is named by its blinds or by its two bets. The big blind shows which."""
    posted = _posted_in_full(table).get("big")
    if table.structure == FixedLimit.name and (posted == low or (are_bets and posted != high)):
        table.big_blind, table.big_bet = low, high
    else:
        table.small_blind, table.big_blind = low, high


def follow_the_posts(table: TableTerms) -> None:
    """A hand that is dealt as the blinds go up can name one level and be played at the other."""
    full = _posted_in_full(table)
    small, big = full.get("small"), full.get("big")
    named = table.small_blind or table.big_blind // 2
    # A fixed-limit header names no small blind, and it need not be half of the big one.
    is_level = big == 2 * small if small and big else bool(big or (small and table.small_blind))
    if is_level and small != named and big != table.big_blind:
        table.big_blind = big or 2 * (small or 0)
        table.small_blind, table.big_bet = 0, 0


def find_big_blind(draft: Draft) -> None:
    """Where no stakes are given and the big blind is all-in, the first call gives its size."""
    table = draft.table
    full = _posted_in_full(table)
    if "big" in full:
        return
    most = least = max((post.amount for post in table.posts), default=0)
    table.big_blind = max(least, 2 * full.get("small", 0))
    for move in draft.moves:
        if move.kind in ("board", "fold", "show", "muck"):
            continue
        bet = draft.bet_by(move.who, 1)
        if draft.paid_by(move.who, 1) < draft.stack(move.who):
            if move.kind == "call" and bet > most:
                table.big_blind = bet
            return
        most = max(most, bet)


def post_implied_blinds(draft: Draft, dead_small_blind: bool) -> None:
    """Older partypoker tournaments give the level and the button, but no line for a blind."""
    table = draft.table
    ring = round_the_table(table, range(len(table.players)))
    small, big = blind_seats(len(ring), dead_small_blind)
    for seat, kind, blind in ((small, "small", table.small_blind), (big, "big", table.big_blind)):
        if seat != NOBODY and seat < len(ring):
            who = ring[seat]
            if (amount := min(blind, draft.stack(who) - draft.paid_by(who, 0))) > 0:
                table.posts.append(Post(who, kind, amount, draft.line))  # type: ignore[arg-type]


def post_before_a_check(draft: Draft, big_blind: int) -> None:
    """partypoker can lose the line of a post. Only a big blind lets its player check first."""
    table = draft.table
    seen = {post.who for post in table.posts if post.kind != "ante"}
    for kind, who, line, *_ in draft.moves if seen and big_blind else ():
        if kind in ("board", "add"):
            return
        if kind == "check" and who not in seen:
            table.posts.append(Post(who, "big", big_blind, line))
            name, blind = table.players[who].name, draft.amount(big_blind)
            draft.statement.notes.append(_IMPLIED_POST(name=name, blind=blind))
        seen.add(who)


def name_all_in_posts(table: TableTerms, unnamed: list[Post]) -> None:
    """A post that takes a whole stack may be written as just an all-in. Its turn tells its kind."""
    posts = table.posts
    has_antes = any(post.kind == "ante" for post in posts)
    for post in unnamed:
        kinds = {each.kind for each in posts}
        is_last = post is unnamed[-1] and "big" not in kinds
        if has_antes and not any(each.who == post.who for each in posts):
            post = post._replace(kind="ante")
        elif "small" not in kinds and not is_last:
            post = post._replace(kind="small")
        elif "big" not in kinds:
            post = post._replace(kind="big")
        posts.append(post)


def split_both_blinds(table: TableTerms, kind: PostKind) -> None:
    """Two missed blinds can come as one post of this kind, between one and two big blinds."""
    table.posts[:] = [
        post._replace(kind="both")
        if post.kind == kind and table.big_blind < post.amount < 2 * table.big_blind
        else post
        for post in table.posts
    ]


def join_both_blinds(table: TableTerms) -> None:
    """Two missed blinds can come as two posts. The small one is then dead."""
    bigs = {post.who for post in table.posts if post.kind == "big"}
    smalls = [at for at, post in enumerate(table.posts) if post.kind == "small"]
    for at in smalls[1:]:
        if table.posts[at].who in bigs:
            table.posts[at] = table.posts[at]._replace(kind="dead")


def nobody_took_the_big_blind(draft: Draft) -> bool:
    """The room then gives the small blind back, and calls that winning the hand."""
    posts, awards = draft.table.posts, draft.statement.awards
    return (
        [post.kind for post in posts] == ["small"]
        and [award[:2] for award in awards] == [(posts[0].who, posts[0].amount)]
        and all(move.kind in ("fold", "show", "muck") for move in draft.moves)
    )


def _posted_in_full(table: TableTerms) -> dict[str, int]:
    """The first post of each kind by a player who has chips left."""
    stacks = [player.stack for player in table.players]
    for post in table.posts:
        stacks[post.who] -= post.amount
    return {post.kind: post.amount for post in reversed(table.posts) if stacks[post.who]}
