"""The clients' languages and spacing change nothing in a hand."""

import re

import pytest

from sidepot.history import audit, check, parse
from tests.history import more_rooms, rooms
from tests.history.rooms import DATA, in_cents, nets_of

TEXTS = {
    name: text for name, text in (rooms.FILES | more_rooms.FILES).items() if name.endswith(".txt")
}
ONE_HAND = (DATA / "faults" / "888-one-cent-rake.txt").read_text("utf-8")


def with_cards(hole, flop):
    return ONE_HAND.replace("Ks, Td", hole).replace("Kd, 6h, 2c", flop)


ENGLISH = with_cards("As, Td", "Kd, Qh, Jc")
CARDS = {
    "German": with_cards("APik, 10Karo", "KKaro, QHerz, JKreuz"),
    "German with its own ranks": with_cards("APik, 10Karo", "KKaro, DHerz, BKreuz"),
    "Dutch": with_cards("As, Td", "Hd, Vh, Bc"),
    "Swedish": with_cards("Es, Td", "Kd, Dh, Knc"),
    "Russian": with_cards("Тs, 10d", "Кd, Дh, Вc"),
    "Spanish": with_cards("Ap, Dd", "Kd, Qc, Jt"),
    "Portuguese": with_cards("Ae, Do", "Ko, Qc, Jp"),
}


@pytest.mark.parametrize("language", CARDS)
def test_cards_in_the_users_language(language):
    assert parse(CARDS[language]) == parse(ENGLISH)


def test_files_in_several_languages_that_were_joined():
    assert parse("".join([*CARDS.values(), ENGLISH])) == parse(ENGLISH) * (len(CARDS) + 1)


@pytest.mark.parametrize(
    ("language", "hole"), [("Swedish", "Qc, 5c"), ("Spanish", "Th, 5h"), ("Portuguese", "Th, 5h")]
)
def test_the_hands_around_it_tell_a_hands_language(language, hole, problems):
    unclear = with_cards("Dc, 5c", "2c, 3c, 4c")
    meant = with_cards(hole, "2c, 3c, 4c".replace("c", hole[-1]))
    assert parse(unclear + CARDS[language])[0] == parse(meant)[0]
    assert parse(CARDS[language] + unclear)[1] == parse(meant)[0]
    (found,) = problems(unclear)
    assert (found["kind"], "more than one language" in found["message"]) == ("unreadable", True)


def test_a_suit_of_another_language_among_english_cards_is_refused(problems):
    assert [each["kind"] for each in problems(with_cards("Ks, Tp", "Kd, 6h, 2c"))] == ["unreadable"]


def nets(text):
    return {record.id: nets_of(audit(record)) for record in parse(text)}


@pytest.mark.parametrize("name", TEXTS)
@pytest.mark.parametrize("space", ["  ", "\t", "\xa0", "\u202f", " \xa0 "])
def test_every_space_as_another(name, space):
    assert nets(TEXTS[name].replace(" ", space)) == nets(TEXTS[name]) != {}


@pytest.mark.parametrize("name", ["stars.txt", "winamax.txt", "888.txt", "party.txt", "wpn.txt"])
def test_a_name_keeps_its_own_spaces(name):
    text = re.sub(r"\banna (calls|raises|posts)", r"anna  \1", TEXTS[name]).replace(
        "anna", "an  na"
    )
    assert nets(text) == {
        id: {name.replace("anna", "an  na"): net for name, net in hand.items()}
        for id, hand in nets(TEXTS[name]).items()
    }


# One tournament hand with antes, an uncalled bet and a side pot, as each client words it.
HAND = """\
{header}
{table}
{seat} 1: Anna (300 {chips})
{seat} 2: Boris (2000 {chips})
{seat} 3: Vera (1000 {chips})
Anna{ante} 10
Boris{ante} 10
Vera{ante} 10
Boris{small} 50
Vera{big} 100
*** {hole} ***
{dealt} [As Ah]
Anna{raises} 190 {to} 290 {all_in}
Boris{calls} 240
Vera{calls} 190
*** FLOP *** [2c 7d 9h]
Boris{checks}
Vera{checks}
*** TURN *** [2c 7d 9h] [3s]
Boris{bets} 1500
Vera{calls} 700 {all_in}
{returned} Boris
*** RIVER *** [2c 7d 9h 3s] [Jd]
*** SHOW DOWN ***
Boris{shows} [Ks Kh]
Vera{shows} [Qs Qh]
Boris {collects} 1400 {side}
Anna{shows} [As Ah]
Anna {collects} 900 {main}
Vera {out}
*** {summary} ***
{total}
{seat} 1: Anna {won} (900)
"""
GAME = "1+1 Hold'em No Limit - {} V (50/100) - 05{sep}03{sep}2025 19:00:00 CET"
WORDS = "seat chips ante small big hole dealt raises to all_in calls checks bets returned shows "
WORDS += "collects side main out summary total won"
CLIENTS = {
    "Spanish": (
        "Mano n.º 7 de PokerStars: Torneo n.º 8, " + GAME.format("Nivel", sep="-"),
        'Mesa "8 1" 9-max El asiento n.º 1 es el botón',
        "Asiento;en fichas;: pone el ante;: pone la ciega pequeña;: pone la ciega grande;"
        "CARTAS DE MANO;Repartidas a Anna;: sube;a;y está all-in;: iguala;: pasa;: apuesta;"
        "La apuesta no igualada (800) ha sido devuelta a;: muestra;se lleva;del bote secundario;"
        "del bote principal;queda en el puesto 3 y recibe 2 €;RESUMEN;"
        "Bote total 2300 Bote principal 900. Bote secundario 1400. | Comisión 0;ganó",
    ),
    "French": (
        "Main PokerStars n°7\xa0: Tournoi #8, " + GAME.format("Niveau", sep="/"),
        "Table '8 1' 9-max Siège #1 est au bouton.",
        "Siège;en jetons;\xa0: met l'ante.; : met la petite blind.; : met la grosse blind.;"
        "CARTES FERMÉES;Distribuées Anna; : relance.;à;et fait tapis; : suit.; : parole.; : mise.;"
        "Mise non suivie (800) retournée à; : montre;a remporté;du pot parallèle;du pot principal;"
        "a terminé le tournoi à la 3e place;SYNTHÈSE;Pot total 2300 | Commission 0;a gagné",
    ),
    "German": (
        "PokerStars Hand Nr. 7: Turnier Nr. 8, " + GAME.format("Level", sep="."),
        "Tisch '8 1' 9-max Platz #1 ist der Button",
        "Platz;in Chips;: setzt Ante;: setzt Small Blind;: setzt Big Blind;HOLE CARDS;"
        "Anna bekommt:;: erhöht;auf;und ist all-in;: geht mit;: checkt;: setzt;"
        "Nicht gecallter Einsatz (800) zurück an;: zeigt;gewinnt;aus dem Side-Pot;"
        "aus dem  Hauptpot;belegt Rang 3;ZUSAMMENFASSUNG;Pot gesamt: 2300 | Rake: 0;gewinnt",
    ),
    "Italian": (
        "Mano PokerStars n° 7: Torneo n° 8, " + GAME.format("Livello", sep="/"),
        "Tavolo '8 1' 9-max Il bottone è al posto 1",
        "Posto;chips;: versa l'ante;: versa il piccolo buio;: versa il grande buio;CARTE COPERTE;"
        "Distribuite a Anna;: rilancia;fino a;ed è all-in;: chiama;: fa check;: punta;"
        "La puntata non vista (800) è restituita a;: mostra;ha raccolto;dal piatto laterale;"
        "dal piatto principale;ha finito il torneo al 3° posto;RIASSUNTO;"
        "Piatto totale 2300 | Rake 0;e ha vinto",
    ),
}


def told_by(client):
    header, table, words = CLIENTS[client]
    named = dict(zip(WORDS.split(), words.split(";"), strict=True))
    return HAND.format(header=header, table=table, **named)


@pytest.mark.parametrize("client", CLIENTS)
def test_pokerstars_clients(client, problems):
    text = told_by(client)
    (record,) = parse(text)
    assert nets_of(audit(record)) == {"Anna": 600, "Boris": 400, "Vera": -1000}
    assert (record.site, record.id, record.tournament) == ("PokerStars", "7", "8")
    assert record.names[record.hero] == "Anna"
    assert [record.details[key] for key in ("day", "month", "level", "table")] == [5, 3, 5, "8 1"]
    for old, new in (("(900)", "(901)"), ("(800)", "(700)"), (" 2300", " 2400"), (" 240", " 250")):
        (found,) = problems(text.replace(old, new))
        assert new in found["at"]


def test_a_french_header_over_english_lines_and_amounts_with_the_sign_last():
    spanish = (DATA / "faults" / "pokerstars-spanish.txt").read_text("utf-8")
    dollars = re.sub(r"(\d)\.(\d\d) €", r"\1,\2 US$", spanish).replace("€", "US$")
    (record,) = parse(dollars)
    assert (record.currency, nets_of(audit(record))) == (
        "USD",
        in_cents(Anna=68, Boris=-5, Vera=-70),
    )
    first = TEXTS["stars.txt"].split("\n\n\n\n")[0]
    french = re.sub(r"PokerStars Hand #(\d+):", r"Main PokerStars n°\1 :", first)
    assert nets(french.replace("anna: ", "anna\xa0: ")) == nets(first)


def test_a_language_that_is_not_read_is_named_as_the_cause(tmp_path):
    greek = told_by("German").replace("Hand Nr. ", "Παρτίδα #").replace("Platz", "Θέση")
    (tmp_path / "hands.txt").write_text(greek + told_by("German"), "utf-8")
    unread, read = check(tmp_path / "hands.txt")
    assert ("language that is not read" in unread.problem.message, read.ok) == (True, True)
