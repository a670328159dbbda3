"""Caches that cost little more than a dict, for what every turn asks."""

from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")
MOST_RECORDS = 4096


class Memo(dict[K, V]):
    """Works each value out once."""

    def __init__(self, work_out: Callable[[K], V]) -> None:
        self._work_out = work_out

    def __missing__(self, key: K) -> V:
        value = self[key] = self._work_out(key)
        return value


def per_record(work_out: Callable[[K], V]) -> Callable[[K], V]:
    """Cache a function of one frozen record by its identity, since hashing a record is slow or impossible."""
    values: dict[int, V] = {}
    records: list[K] = []  # kept alive, so that no other takes their id

    def recall(record: K) -> V:
        try:
            return values[id(record)]
        except KeyError:
            if len(records) > MOST_RECORDS:
                values.clear()
                records.clear()
        value = values[id(record)] = work_out(record)
        records.append(record)
        return value

    return recall
