"""`sidepot serve` under load, on loopback: 200 tables of six, and then more until it saturates.

An action's delay runs from its sending until the last of the table's six clients has the new state.
With `SIDEPOT_BASELINE` set to the `src` folder of another checkout, its server is saturated too.
"""

import os
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.serving import LoadedTable, fill, play, quantile, server, with_database

TABLES = 200
# Actions a second at each table, and for how many seconds.
STAGES = (1, 20), (2, 5), (3, 5)
P99_MS, MEGABYTES = 50, 400


async def load(database: Path) -> list[str]:
    report = []
    with server(database) as (process, port):
        tables = [LoadedTable(number, port) for number in range(TABLES)]
        await fill(tables, port)
        for rate, seconds in STAGES:
            process.cpu_percent()
            delays = await play(tables, rate, seconds)
            p50, p99 = quantile(delays, 0.5), quantile(delays, 0.99)
            memory = process.memory_info().rss / 1e6
            is_met = p99 < P99_MS and memory < MEGABYTES
            report.append(
                f"serve, {TABLES} tables at {rate}/s: {len(delays) / seconds:5.0f} actions/s, "
                f"p50 {p50:5.1f} ms, p99 {p99:6.1f} ms, {memory:.0f} MB, "
                f"{process.cpu_percent():.0f}% of a core"
                + f"  reach {P99_MS} ms and {MEGABYTES} MB {'met' if is_met else 'MISSED'}"
                * (rate == 1)
            )
    with server(database) as (_, port):
        kept = sum([await table.survived(port) for table in tables])
    return [*report, f"serve, after kill -9: {kept} of {TABLES} tables have all that was seen"]


async def saturate(database: Path, source: str = "") -> tuple[float, float]:
    """Actions a second when no table waits, and the server's CPU milliseconds for each."""
    with server(database, source) as (process, port):
        tables = [LoadedTable(number, port) for number in range(TABLES)]
        await fill(tables, port)
        before, began = sum(process.cpu_times()[:2]), time.perf_counter()
        actions = len(await play(tables, 10, 10))  # as fast as a connection may send
        used, took = sum(process.cpu_times()[:2]) - before, time.perf_counter() - began
    return actions / took, 1000 * used / actions


async def compare(database: Path) -> list[str]:
    rate, cpu = await saturate(database)
    report = [f"serve, saturated: {rate:.0f} actions/s, {cpu:.2f} CPU ms each"]
    if source := os.environ.get("SIDEPOT_BASELINE"):
        old_rate, old_cpu = await saturate(database.with_name("baseline.sqlite3"), source)
        report.append(
            f"serve, baseline:  {old_rate:.0f} actions/s, {old_cpu:.2f} CPU ms each: "
            f"{rate / old_rate:.2f} x by the clock, {old_cpu / cpu:.2f} x by CPU time"
        )
    return report


def measure() -> Iterator[str]:
    yield from with_database(load)
    yield from with_database(compare)
