"""Hands for tests: rigged ones, and random ones that favour the corners of the rules."""

from sidepot import FixedLimit, Hand, NoLimit, Phase, PotLimit, Rules, parse_cards
from sidepot.cards import DECK


def deck_for(holes, board=""):
    """A deck that deals these cards. Further boards follow the first, as they are dealt."""
    holes = [parse_cards(cards) for cards in holes]
    streets = [parse_cards(cards) for cards in board.split()]
    used = {card for cards in holes + streets for card in cards}
    spare = [card for card in DECK if card not in used]
    deck = [cards[place] for place in (0, 1) for cards in holes]
    for cards in streets:
        deck += spare.pop(), *cards
    return deck + spare


def rigged(holes, board="", stacks=None, structure=None, **options):
    stacks = stacks or [200] * len(holes)
    return Hand(structure or NoLimit(1, 2), stacks, deck=deck_for(holes, board), **options)


def act(hand, moves):
    """Play moves such as "f c 60 a": fold, check or call, raise to 60, all-in."""
    for move in moves.split():
        if move.isdigit():
            hand.raise_to(int(move))
        else:
            {"f": hand.fold, "c": hand.check_or_call, "a": hand.all_in}[move]()
    return hand


def check_down(hand):
    while hand.phase is Phase.BETTING:
        hand.check_or_call()
    return hand


def random_rules(rng):
    def either():
        return rng.random() < 0.5

    return Rules(
        open_fold=either(),
        short_blind_call=rng.choice(["full", "posted"]),
        max_bets=rng.choice([1, 4, 5]),
        uncap=rng.choice(["heads_up", "never"]),
        uncallable_raise=either(),
        trim_antes=either(),
        ante_first=either(),
        straddle_min_raise=rng.choice(["straddle", "big_blind"]),
        all_in_face_up=either(),
        rake_percent=rng.choice([0, 0, 4.5]),
        rake_cap=rng.choice([None, 6]),
        no_flop_no_drop=either(),
        runouts=rng.choice([1, 1, 2, 3]),
    )


def random_stacks(rng, seats):
    return [rng.randint(1, rng.choice([12, 40, 40, 150, 600])) for _ in range(seats)]


def random_terms(rng, extras=True):
    """Keyword arguments for `Hand`, with short stacks and every kind of forced bet."""
    seats = rng.choice([2, 2, 3, 3, 4, 5, 6, 9, 10])
    antes = rng.choice([{}, {}, {"ante": 3}, {"big_blind_ante": 10}])
    structure = rng.choice([NoLimit, PotLimit, FixedLimit])(rng.choice([5, 5, 3, 10]), 10, **antes)
    terms = {
        "structure": structure,
        "stacks": random_stacks(rng, seats),
        "rules": random_rules(rng),
    }
    if extras:
        terms["dead_small_blind"] = rng.random() < 0.1
        if seats > 3 and rng.random() < 0.2:
            terms["straddles"] = rng.choice([1, 1, {seats - 2: 25}])
        if seats > 3 and rng.random() < 0.2:
            terms["posts"] = {seats - 1: 10}
            terms["dead_posts"] = rng.choice([{}, {seats - 1: 5}])
    return terms


def random_move(legal, rng):
    """The name and the arguments of a move that is on offer."""
    if legal.max_runouts:
        return "choose_runouts", rng.choice([1, *[legal.max_runouts] * 5])
    if legal.can_show:
        return ("muck",) if legal.can_muck and rng.random() < 0.3 else ("show",)
    roll = rng.random()
    if roll < 0.15 and legal.can_fold and (legal.call or roll < 0.01):
        return ("fold",)
    if roll > 0.7 and legal.min_raise_to:
        least, most = legal.min_raise_to, legal.max_raise_to
        return "raise_to", rng.choice([least, least, most, rng.randint(least, most)])
    return ("call",) if legal.call else ("check",)


def make(hand, move):
    getattr(hand, move[0])(*move[1:])


def play_out(hand, rng):
    while not hand.is_over:
        make(hand, random_move(hand.legal, rng))
    return hand


def random_hand(rng, **options):
    return play_out(Hand(**random_terms(rng), rng=rng, **options), rng)


def rare_terms(rng):
    """Arguments of `Hand`, with short stacks and the rare terms made common."""
    seats = rng.randint(2, 6)
    choices = {
        "cap": rng.randint(9, 40),
        "boards": rng.randint(2, 3),
        "house_money": rng.randint(1, 9),
        "rake": rng.choice([1, (1, 0, 1)]),
        "dead_posts": {rng.randrange(seats): 1},
    }
    terms = {name: value for name, value in choices.items() if rng.random() < 0.25}
    terms |= rng.choice(
        [
            {},
            {},
            {"bomb_pot": 6},
            {"reverse_blinds": seats == 2},
            {"dead_small_blind": True},
            {"straddles": {rng.randrange(seats): 8}},
            {"posts": {seats - 1: 4}},
        ]
    )
    return terms | {
        "structure": rng.choice([NoLimit, NoLimit, PotLimit, FixedLimit])(
            2, 4, ante=rng.choice([0, 0, 1])
        ),
        "stacks": [rng.choice([rng.randint(1, 12), rng.randint(20, 90), 90]) for _ in range(seats)],
        "rules": Rules.preset("online", runouts=rng.randint(1, 3)),
        "showdown": rng.choice(["show_all", "muck_losers"]),
    }


def move_at_random(hand, rng):
    legal, roll = hand.legal, rng.random()
    if legal.max_runouts:
        hand.choose_runouts(legal.max_runouts)
    elif roll < 0.3 and legal.min_raise_to:
        hand.raise_to(rng.choice([legal.min_raise_to, legal.max_raise_to]))
    elif roll > 0.75 and legal.call:
        hand.fold()
    else:
        hand.check_or_call()
