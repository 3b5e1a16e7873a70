"""`sidepot serve` under load, on loopback: 200 tables of six, and then more until it saturates.

An action's delay runs from its sending until the last of the table's six clients has the new state.
"""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.serving import LoadedTable, fill, play, quantile, server, with_database

TABLES = 200
# Actions a second at each table, and for how many seconds.
STAGES = (1, 20), (2, 5), (3, 5), (4, 5), (5, 5), (6, 5)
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
            if len(delays) < 0.9 * TABLES * rate * seconds:
                break
    with server(database) as (_, port):
        kept = sum([await table.survived(port) for table in tables])
    return [*report, f"serve, after kill -9: {kept} of {TABLES} tables have all that was seen"]


def measure() -> Iterator[str]:
    yield from with_database(load)
