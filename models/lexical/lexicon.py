"""What is known of each word form before any context: frequency, level, ratings."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import compress
from pathlib import Path

from wordfit.models.languages import CEFR
from wordfit.models.rows import WordRows
from wordfit.models.tables import load_table


class Lexicon:
    """Each value is stored in one byte; 255 is no value."""

    def __init__(self, path: Path) -> None:
        table = load_table(path)
        self.rows = WordRows(table, "words")
        self.columns = table.index("columns")
        self._bytes = table["values"]
        self._lowest: list[float] = table["lowest"].tolist()
        self._step: list[float] = table["step"].tolist()
        self.zipf = lru_cache(maxsize=20_000)(self._zipf)
        self.level = lru_cache(maxsize=20_000)(self._level)

    def __contains__(self, word: str) -> bool:
        return self.rows.get(word) is not None

    def value(self, word: str, name: str, default: float = math.nan) -> float:
        """The default is also for a column that this language lacks."""
        row, column = self.rows.get(word), self.columns.get(name)
        if row is None or column is None:
            return default
        byte: int = self._bytes.item(column, row)
        return default if byte == 255 else self._lowest[column] + byte * self._step[column]

    def values(self, word: str) -> dict[str, float]:
        return {name: self.value(word, name) for name in self.columns}

    def words_above(self, name: str, least: float) -> Iterator[str]:
        column = self.columns[name]
        stored = self._bytes[column]
        return compress(
            self.rows,
            (stored != 255) & (self._lowest[column] + stored * self._step[column] > least),
        )

    def _zipf(self, phrase: str) -> float:
        """Log10 of uses in a billion words. A phrase is as rare as its rarest word."""
        return min(self.value(word, "zipf", 0) for word in _parts(phrase))

    def _level(self, phrase: str) -> float:
        return max(self.value(word, "level", len(CEFR)) for word in _parts(phrase))


def _parts(phrase: str) -> list[str]:
    return phrase.lower().replace("-", " ").split() or [""]
