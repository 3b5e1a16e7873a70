"""Changing one amount, card, winner or turn of a sound hand, in the words of its own format."""

import json
import re
from decimal import Decimal
from itertools import pairwise
from xml.etree import ElementTree

from sidepot.history.formats.amounts import read_amount
from sidepot.history.referee.audit import audit_entry

BET = re.compile(r'(?:: |" )(?:folds|checks|calls|bets|raises|делает)\b(?!.*bomb)')
MONEY = re.compile(
    r'(?:: |" )(?:calls|bets|raises|posts|straddle|делает|ставит)\b| collected | получил '
    r"|^Uncalled|^Неуравненная|^Total pot|^Общий банк|^Cash Drop| won \("
)
# Amounts that nothing else in a record fixes: PokerNow states no stakes and no size of a raise.
FREE = re.compile(r'bounty| cap$|: straddle|" (?:bets|raises|posts a (?:\w+ blind|straddle))')
AMOUNT = re.compile(r"(?<![\w.,#-])\d[\d,]*(?:\.\d+)?(?![\w'@])")
CARD = re.compile(r"(?<!\w)(?:10|[2-9TJQKA])[cdhs♣♦♥♠](?!\w)")
DEALS = re.compile(r"^\*\*\*|^Flop|^Turn|^River|: shows |: открывает |\" shows a ")
BETS = ("Fold", "Check", "Call", "Bet", "Raise")


def mutate(part, kind, rng):
    """The audit of the changed hand, and the change; None if the hand has no such place."""
    record = part.read()
    if part.format == "ohh":
        hand = json.loads(part.content)
        change = _change_object(hand["ohh"], kind, rng)
        content = json.dumps(hand)
    elif part.format == "pokernow":
        lines = [row.entry for row in part.content.rows]
        names = re.findall(r'#\d+ (".*?") \(', "".join(lines[1:3]))
        change = _change_lines(lines, names, record.decimals, kind, rng)
        rows = [row._replace(entry=new) for row, new in zip(part.content.rows, lines, strict=True)]
        content = part.content._replace(rows=rows)
    else:
        lines = part.content.split("\n")
        change = _change_lines(lines, record.names, record.decimals, kind, rng)
        content = "\n".join(lines)
    return change and (audit_entry(part._replace(content=content).read()), change)


def _change_lines(lines, names, decimals, kind, rng):
    def speaker(line):
        return max(filter(line.startswith, names), key=len, default="")

    told = [(at, line) for at, line in enumerate(lines) if " said, " not in line]
    if kind == "turn":
        places = [
            at
            for at, line in told[:-1]
            if BET.search(line) and BET.search(lines[at + 1]) and " said, " not in lines[at + 1]
            if speaker(line) != speaker(lines[at + 1])
        ]
        if places:
            at = rng.choice(places)
            lines[at : at + 2] = lines[at + 1], lines[at]
            return lines[at : at + 2]
        return None
    if kind == "winner":
        places = [
            (at, 0, len(speaker(line)), name)
            for at, line in told
            if re.search(
                r" (collected|получил) \D*0*[.,]?0*[1-9][\d.,]* (from pot|from \w+ pot|\()", line
            )
            for name in names
            if speaker(line) not in ("", name)
        ]
    elif kind == "amount":
        step = Decimal(rng.choice([1, 7, 100])).scaleb(-decimals)
        places = [
            (at, *found.span(), str(Decimal(found[0].replace(",", "")) + step))
            for at, line in told
            if (verb := MONEY.search(line)) and not FREE.search(line)
            for found in AMOUNT.finditer(line, verb.start())
            if not re.search(" with |returned to|игроку", line[verb.start() : found.start()])
        ]
    else:
        dealt = [(at, m) for at, line in told if DEALS.search(line) for m in CARD.finditer(line)]
        places = [
            (at, *found.span(), other[0])
            for at, found in dealt
            for _, other in dealt
            if other[0] != found[0]
        ]
    if not places:
        return None
    at, start, end, new = rng.choice(places)
    old, lines[at] = lines[at], lines[at][:start] + new + lines[at][end:]
    return old, lines[at]


def _change_object(hand, kind, rng):
    actions = [action for each in hand["rounds"] for action in each["actions"]]
    wins = [win for pot in hand["pots"] for win in pot["player_wins"] if win["win_amount"]]
    if kind == "turn":
        places = [
            (each["actions"], at)
            for each in hand["rounds"]
            for at in range(len(each["actions"]) - 1)
            if all(action["action"] in BETS for action in each["actions"][at : at + 2])
        ]
        if not places:
            return None
        listed, at = rng.choice(places)
        listed[at : at + 2] = listed[at + 1], listed[at]
        return listed[at : at + 2]
    if kind == "winner":
        if not wins:
            return None
        win = rng.choice(wins)
        win["player_id"] = rng.choice(
            [p["id"] for p in hand["players"] if p["id"] != win["player_id"]]
        )
        return win
    if kind == "amount":
        # A last bet that nobody calls may be of any size: OHH does not say what went back.
        paid = [each for each in actions if each["action"] in ("Call", "Post SB", "Post BB")]
        places = [(each, "amount") for each in paid + hand["pots"]]
        fields, name = rng.choice(places + [(win, "win_amount") for win in wins])
        fields[name] = round(fields[name] + 0.01, 2)
        return fields
    lots = [each["cards"] for each in hand["rounds"] if each.get("cards")]
    if not lots:
        return None
    cards = rng.choice(lots)
    cards[0] = rng.choice([card for lot in lots for card in lot if card != cards[0]])
    return cards


# The rooms that Sidepot only reads

ROOM_BET = re.compile(r" (?:folds|checks|calls|bets|raises|allin|caps|is all-In +\[)(?![a-z])")
ROOM_CALL = re.compile(r" calls ")
ROOM_POST = re.compile(
    r" (?:posts|has) (?:the )?(?:big blind(?! \+)|ante) |^Uncalled|^Total pot|^Pot:"
)
ROOM_WIN = re.compile(r" (?:collected|wins) (?=\D{0,3}\d)|Collects: (?!0\. )|did not show and won ")
ROOM_DEAL = re.compile(r"^\*\*+ (?:Dealing|FLOP|TURN|RIVER)| shows")
NUMBER = re.compile(r"\d+(?:[,.]\d+)*")


def mutate_room(part, kind, rng):
    """Like `mutate`."""
    record = part.read()
    if part.format == "pokernow_json":
        hand = json.JSONDecoder().raw_decode(part.content.text)[0]
        change = _change_events(hand, kind, rng)
        content = part.content._replace(text=json.dumps(hand))
    elif part.format == "ipoker":
        game = ElementTree.fromstring(part.content.text)
        change = _change_game(game, record, kind, rng)
        content = part.content._replace(text=ElementTree.tostring(game, "unicode"))
    else:
        lines = part.content.split("\n")
        change = _change_room_lines(lines, record, kind, rng)
        content = "\n".join(lines)
    return change and (audit_entry(part._replace(content=content).read()), change)


def _more(text, record, rng, is_win=False):
    units = read_amount(text, record.decimals) + rng.choice([1, 7, 100])
    if is_win:
        played = audit_entry(record).hand
        # An uncalled bet may be paid with the pot, and a rake that is left out may be smaller.
        units += played.result.rake * record._statement.omits_rake + (
            played.returned.amount if played.returned else 0
        )
    return str(Decimal(units).scaleb(-record.decimals))


def _change_room_lines(lines, record, kind, rng):
    def speaker(line):
        line = re.sub(r"^Seat \d+: |^\*?Player (?=.*(?:\)|folds|checks|\d\.)$)", "", line.strip())
        return max(
            (name for name in record.names if line.startswith(f"{name} ")), key=len, default=""
        )

    dealt = next((at for at, line in enumerate(lines) if "down cards" in line), 0)
    told = [(at, line) for at, line in enumerate(lines) if not re.match(r"\w+: \D", line)]
    if kind == "turn":
        places = [
            at
            for at, line in told[:-1]
            if at > dealt
            and all(ROOM_BET.search(each) and speaker(each) for each in lines[at : at + 2])
            if speaker(line) != speaker(lines[at + 1])
        ]
        if not places:
            return None
        at = rng.choice(places)
        lines[at : at + 2] = lines[at + 1], lines[at]
        return lines[at : at + 2]
    if kind == "winner":
        places = [
            (at, line.replace(speaker(line), name, 1))
            for at, line in told
            if ROOM_WIN.search(line) and speaker(line)
            for name in record.names
            # Whoever mucked may well have held the better hand.
            if name != speaker(line) and not any(f"{name} mucks [" in each for each in lines)
        ]
    elif kind == "amount":
        # A header that gives a buy-in and no blinds leaves the posts free.
        posts = [] if record.site == "partypoker" or record.tournament else [ROOM_POST]
        places = [
            (at, line[: n.start()] + _more(n[0], record, rng, words is ROOM_WIN) + line[n.end() :])
            for at, line in told
            for words in (ROOM_CALL, ROOM_WIN, *posts)
            if (verb := words.search(line)) and (n := NUMBER.search(line, verb.end()))
        ]
    else:
        cards = [(at, m) for at, line in told if ROOM_DEAL.search(line) for m in _own_cards(line)]
        places = [
            (at, lines[at][: found.start()] + other[0] + lines[at][found.end() :])
            for at, found in cards
            for _, other in cards
            if other[0] != found[0]
        ]
    if not places:
        return None
    at, new = rng.choice(places)
    old, lines[at] = lines[at], new
    return old, new


def _own_cards(line):
    """Not those that describe a hand after them."""
    start = line.find("[")
    return CARD.finditer(line, start, line.find("]")) if start >= 0 else ()


def _change_game(game, record, kind, rng):
    actions = sorted(game.iter("action"), key=lambda action: int(action.get("no")))
    bets = [each for each in actions if each.get("type") in ("0", "3", "4", "5", "7", "23")]
    winners = [each for each in game.iter("player") if re.search("[1-9]", each.get("win"))]
    if kind == "turn":
        rounds = [[each for each in bets if each in list(street)] for street in game.iter("round")]
        if not (pairs := [pair for street in rounds for pair in pairwise(street)]):
            return None
        first, second = rng.choice(pairs)
        first.attrib["no"], second.attrib["no"] = second.get("no"), first.get("no")
        return first.attrib, second.attrib
    if kind == "winner":
        shown = any(
            re.search("[2-9]", cards.text or "")
            for cards in game.iter("cards")
            if cards.get("player")
        )
        losers = [
            p for p in game.iter("player") if p not in winners and p.get("name") in record.names
        ]
        if not losers or (audit_entry(record).notes and not shown):
            return None
        winner, loser = rng.choice(winners), rng.choice(losers)
        winner.attrib["win"], loser.attrib["win"] = "0", winner.get("win")
        return winner.attrib, loser.attrib
    if kind == "amount":
        calls = [(each, "sum") for each in bets if each.get("type") == "3"][
            bool(record.tournament) :
        ]
        element, name = rng.choice(calls + [(each, "win") for each in winners])
        amount = re.search(r"\d(?:[\d,. ]*\d)?", element.get(name))[0]
        element.set(name, _more(amount, record, rng, name == "win"))
        return element.attrib
    lots = [cards for cards in game.iter("cards") if re.match(r"\s*[CDHScdhs]", cards.text or "")]
    if len(lots) < 2:
        return None
    first, second = rng.sample(lots, 2)
    first.text = " ".join([second.text.split()[0], *first.text.split()[1:]])
    return first.text


def _change_events(hand, kind, rng):
    events = [event["payload"] for event in hand["events"]]
    if kind == "turn":
        bets = [at for at, each in enumerate(events) if each["type"] in (0, 7, 8, 11)]
        at = rng.choice([at for at in bets if at + 1 in bets])
        hand["events"][at : at + 2] = hand["events"][at + 1], hand["events"][at]
        return events[at : at + 2]
    types = {"winner": (10,), "amount": (2, 3, 7, 10, 16), "card": (9,)}[kind]
    event = rng.choice([each for each in events if each["type"] in types])
    if kind == "winner":
        event["seat"] = rng.choice(
            [p["seat"] for p in hand["players"] if p["seat"] != event["seat"]]
        )
    elif kind == "amount":
        event["value"] += rng.choice([1, 7, 100])
    else:
        dealt = [card for each in events for card in each.get("cards", ()) if card]
        event["cards"][0] = rng.choice([card for card in dealt if card != event["cards"][0]])
    return event
