"""What the index keeps of tournaments: their reports, and the prizes that reviews went by."""

import json
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Final, NamedTuple

from sidepot.history.tournaments.prizes import Prizes, Seating
from sidepot.history.tournaments.report import Report
from sidepot.history.tournaments.results import TournamentResult, results_of
from sidepot.odds.icm import check_prizes
from sidepot.study.index.personal import Personal, entry_in
from sidepot.study.index.store import Index
from sidepot.system.databases import unpacking

_OF_ONE: Final = "SELECT report FROM tournament_reports WHERE site = ? AND id = ?"


class FileReports(NamedTuple):
    of_summaries: list[Report]
    of_hands: list[Report]


class TournamentHand(NamedTuple):
    site: str
    id: str
    """The tournament's."""
    hand_id: str


def keep_reports(index: Index, told: FileReports, added: int, *, restores: bool) -> None:
    """While the index is `writing`. Those that were removed stay out, unless it `restores`."""
    rows = [(*_key(each), _stored(each), added, False) for each in told.of_summaries]
    rows += [(*_key(each), _stored(each), added, True) for each in told.of_hands]
    removed = "FROM removed_reports WHERE (site, id, report, added) = (?1, ?2, ?3, ?4)"
    for row in rows:
        if restores:
            index.query(f"DELETE {removed}", *row[:4])
        if not index.query(f"SELECT 1 {removed}", *row[:4]):
            index.query("REPLACE INTO tournament_reports VALUES (?, ?, ?, ?, ?)", *row)
    reports = told.of_summaries + told.of_hands
    for key in {_key(each) for each in reports if each.is_summary or each.place}:
        _outdate_reviews(index, key)


def keep_hands(db: sqlite3.Connection, hands: Iterable[tuple[int, TournamentHand]]) -> None:
    """While `writing`. By their numbers, so that what a removed hand told no longer counts."""
    rows = [(number, *map(json.dumps, hand)) for number, hand in hands]
    db.executemany("INSERT OR IGNORE INTO tournament_hands VALUES (?, ?, ?, ?)", rows)


def remove_summaries(index: Index, site: str, name: str) -> None:
    """While `writing`: those that this player saved at this room."""
    sql = "SELECT * FROM tournament_reports WHERE site = ? AND NOT of_hands"
    for row in index.query(sql, json.dumps(site)):
        with unpacking(index.path):
            report = _report(row[2])
        if report.is_hero and report.player == name:
            index.query("INSERT INTO removed_reports VALUES (?, ?, ?, ?, ?)", *row)
            same = "(site, id, report, added) = (?, ?, ?, ?)"
            index.query(f"DELETE FROM tournament_reports WHERE {same}", *row[:4])
    index.next_revision()


def outdate_all_reviews(index: Index) -> None:
    """Those whose prizes are no longer what the reports give."""
    for key in index.query("SELECT DISTINCT site, id FROM tournament_reviews"):
        _outdate_reviews(index, key)


class Tournaments:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._kept: tuple[object, list[TournamentResult], Counter[int]] | None = None

    def results(self) -> list[TournamentResult]:
        return self._worked_out()[1]

    def counts_by_import(self) -> Counter[int]:
        return self._worked_out()[2]

    def prizes_at(self, seating: Seating | None) -> tuple[float, ...]:
        return _prizes_of(self._index, _key(seating))(seating) if seating else ()

    def given_prizes(self, seating: Seating) -> tuple[float, ...]:
        return _given_at(seating, entry_in(self._index, "prizes", _name(_key(seating))))

    def give_prizes(self, personal: Personal, seating: Seating, prizes: Sequence[float]) -> None:
        """The user says that all who are left sit in this hand, and play for these."""
        given = None
        if prizes:
            paid = list(map(float, check_prizes(prizes)))
            given = {"chips": seating.chips, "players": len(seating.players), "prizes": paid}
        personal.put("prizes", _name(_key(seating)), given)
        with self._index.writing():
            _outdate_reviews(self._index, _key(seating))

    def note_review(self, hand: int, seating: Seating, prizes: Sequence[float]) -> None:
        """So that the hand is reviewed again when its prizes become known."""
        row = *_key(seating), hand, json.dumps([seating, prizes])
        with self._index.writing() as db:
            db.execute("REPLACE INTO tournament_reviews VALUES (?, ?, ?, ?)", row)

    def _worked_out(self) -> tuple[object, list[TournamentResult], Counter[int]]:
        """Again only when the index has changed."""
        index = self._index
        state = index.revision, index.query("SELECT count(*) FROM tournament_reports")
        if self._kept is None or self._kept[0] != state:
            with index.reading(), unpacking(index.path):
                counted = self._counted_reports()
                tournaments = {(added, each.site, each.id) for added, each in counted}
                results = results_of(report for _, report in counted)
            self._kept = state, results, Counter(added for added, _, _ in tournaments)
        return self._kept

    def _counted_reports(self) -> list[tuple[int, Report]]:
        """Each with its import. What hands told goes with its own hand, or with the last one."""
        query = self._index.query
        gone = set(
            query("SELECT site, id, hand_id FROM removed JOIN tournament_hands USING (hand)")
        )
        sql = "SELECT site, id FROM tournament_hands GROUP BY site, id HAVING min(hand IN removed)"
        all_gone = set(query(sql)) if gone else set()
        counted = []
        for site, id, text, added, of_hands in query("SELECT * FROM tournament_reports"):
            report = _report(text)
            is_hand_gone = report.part and (site, id, json.dumps(report.part)) in gone
            if not (of_hands and (is_hand_gone or (site, id) in all_gone)):
                counted.append((added, report))
        return counted


def _prizes_of(index: Index, key: tuple[str, str]) -> Callable[[Seating], tuple[float, ...]]:
    """For each hand of one tournament. Those that the user gave count over the files'."""
    given = entry_in(index, "prizes", _name(key))
    with unpacking(index.path):
        told = Prizes(_reports(index.query(_OF_ONE, *key)))
    return lambda seating: _given_at(seating, given) or told.at(seating)


def _given_at(seating: Seating, given: Any) -> tuple[float, ...]:
    """With the same chips in play, everyone is still at the table.

    With more players than then, the further places' prizes are known only if they are none.
    """
    if not given or given["chips"] != seating.chips:
        return ()
    prizes, count = given["prizes"], len(seating.players)
    is_known = count <= max(given["players"], len(prizes)) or len(prizes) < given["players"]
    return tuple(prizes[:count]) if is_known else ()


def _name(key: tuple[str, str]) -> str:
    return f"[{', '.join(key)}]"


def _outdate_reviews(index: Index, key: tuple[str, str]) -> None:
    sql = "SELECT hand, prizes FROM tournament_reviews WHERE site = ? AND id = ?"
    if reviewed := index.query(sql, *key):
        prizes_at = _prizes_of(index, key)
        for hand, stored in reviewed:
            seating, prizes = json.loads(stored)
            if list(prizes_at(Seating(*seating))) != prizes:
                index.query("UPDATE reviewed SET method = '' WHERE hand = ?", hand)


def _key(of: Report | Seating) -> tuple[str, str]:
    """In JSON, since a name from a file may not be valid Unicode."""
    return json.dumps(of.site), json.dumps(of.id)


def _stored(report: Report) -> str:
    usual = Report._field_defaults
    fields = report._asdict().items()
    return json.dumps({name: value for name, value in fields if usual.get(name, ...) != value})


def _reports(rows: Iterable[Any]) -> list[Report]:
    return [_report(text) for (text,) in rows]


def _report(text: str) -> Report:
    return Report(**{name: _frozen(value) for name, value in dict(json.loads(text)).items()})


def _frozen(value: Any) -> Any:
    return tuple(value) if isinstance(value, list) else value
