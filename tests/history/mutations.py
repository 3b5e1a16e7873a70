"""Changing one amount, card, winner or turn of a sound hand, in the words of its own format."""

import json
import re
from decimal import Decimal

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
