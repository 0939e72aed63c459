"""Large lookups, in a tenth of a dictionary's memory."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordfit.models.tables import Table


class HashRows(Mapping[int, int]):
    def __init__(self, hashes: NDArray[Any], rows: NDArray[Any]) -> None:
        order = hashes.argsort()
        self._hashes, self._rows = hashes[order].data, rows[order].data

    def __getitem__(self, key: int) -> int:
        place = bisect_left(self._hashes, key)
        if place == len(self._hashes) or self._hashes[place] != key:
            raise KeyError(key)
        return self._rows[place]

    def __iter__(self) -> Iterator[int]:
        return iter(self._hashes)

    def __len__(self) -> int:
        return len(self._hashes)


class WordRows:
    """The row of each of a table's words."""

    def __init__(self, table: Table, name: str) -> None:
        self._table, self._name = Table({name: table[name]}), name
        hashes = np.fromiter(map(hash, self), np.int64)
        rows = HashRows(hashes, np.arange(len(hashes), dtype=np.uint32))
        self.get = lru_cache(maxsize=4000)(lambda word: rows.get(hash(word)))

    def __iter__(self) -> Iterator[str]:
        return iter(self._table.words(self._name))
