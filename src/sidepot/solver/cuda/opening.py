"""Opening the card. At first use it must give the processor's results on small spots."""

from collections.abc import Iterator
from functools import cache
from typing import Final

import numpy as np

from sidepot.language.phrase import Phrase
from sidepot.solver.cfr.boards import Floats
from sidepot.solver.cfr.game import TwoPlayerGame
from sidepot.solver.cfr.passes import Threads
from sidepot.solver.cuda.device import Device
from sidepot.solver.cuda.game import CardGame
from sidepot.solver.errors import DeviceError
from sidepot.solver.locks import Lock
from sidepot.solver.nodes import Choice, NextCard
from sidepot.solver.spot import Spot
from sidepot.solver.tree import Tree
from sidepot.spread.cards import own_card
from sidepot.system.extras import require

_DIFFERS: Final = Phrase(
    "{card} and the processor disagree on a test spot, so the card is not used. Update its driver, "
    "or solve on the processor"
)
WIDE_RIVER: Final = Spot(
    "Ks9d4c7h2s",
    ["random", "60%"],
    100,
    400,
    bets=[0.2, 0.5, 1, 2],
    raises=[],
    locks=[Lock("check", "check", "no made hand")],
)
"""It has what the small flop lacks: a block of 17 warps, five actions, and a lock."""


def open_card() -> Device:
    return _opened(own_card())


@cache
def _opened(number: int) -> Device:
    require("cuda", "numba_cuda")
    from sidepot.solver.cuda.card import Card

    check_first(card := Card(number))
    return card


def check_first(card: Device) -> None:
    check_card(card, WIDE_RIVER)
    # It has three streets, suits that merge, two warps, and two to four actions.
    ranges = ["55+,ATs+,KQ:0.5", "22-JJ,AQ,T9s"]
    bets = {"flop": [0.5, 3], "turn": [], "river": [1]}
    check_card(card, Spot("Qh8h3h", ranges, 100, 300, bets=bets, raises="all-in"))


def check_card(card: Device, spot: Spot, iterations: int = 2) -> None:
    """Where actions tie, rounding picks one. So each pass starts from the card's storage."""
    terms, threads = Tree(spot).terms(), Threads()
    tried, copy, known = CardGame(terms, lambda: card), TwoPlayerGame(terms), TwoPlayerGame(terms)
    close, copy.storage = 1e-4 * terms.stakes.spread, tried.whole_storage()
    for _ in range(iterations):
        for player in range(2):
            known.storage = copy.storage
            for game in (tried, known):
                game.learn(player, threads)
            copy.storage = tried.whole_storage()
            both = zip(_stored(copy), _stored(known), strict=True)
            for (regrets, played), (its_regrets, its_played) in both:
                _expect(card, np.allclose(regrets, its_regrets, 2**-9, close))
                _expect(card, np.allclose(played, its_played, 0, 0.01))
        tried.iterations = known.iterations = known.iterations + 1
    for player, best in ((0, False), (0, True), (1, True)):
        gap = tried.value(player, best, threads) - copy.value(player, best, threads)
        _expect(card, abs(gap) < close)


def _stored(game: TwoPlayerGame) -> Iterator[tuple[Floats, Floats]]:
    """On the first and the last of the cards: regrets, and how often a hand plays a whole line.

    The frequencies themselves are left to rounding where a hand never comes.
    """
    waiting = [(game.root, game.boards[0], np.ones(game.weights.shape))]
    while waiting:
        node, board, reaches = waiting.pop()
        if isinstance(node, NextCard):
            cards = {min(board.children), max(board.children)}
            waiting += [(node.child, board.children[card], reaches) for card in cards]
        elif isinstance(node, Choice):
            played = reaches[node.player][:, None] * game.frequencies(node, board)
            yield game.regrets(node, board), played
            for child, reach in zip(node.children, played.T, strict=True):
                onward = reaches.copy()
                onward[node.player] = reach
                waiting.append((child, board, onward))


def _expect(card: Device, agrees: bool) -> None:
    if not agrees:
        raise DeviceError(_DIFFERS(card=card.name))
