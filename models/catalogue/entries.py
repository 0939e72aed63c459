"""Parsing the whole catalogue takes half a second, and a finding needs one entry of it."""

from __future__ import annotations

import re
import tomllib
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Generic, TypeVar

T = TypeVar("T")
Table = dict[str, Any]

_QUOTED = re.compile(r'"([^"\n]*)"')


class Entries(Generic[T]):
    """The `[[name]]` tables of a folder's TOML files, each parsed when it is first asked for."""

    def __init__(
        self, folder: Path, name: str, keys: re.Pattern[str], make: Callable[[Table, Table], T]
    ) -> None:
        """`keys` finds the text whose quoted strings an entry is looked up by.

        `make` takes an entry and the head of its file.
        """
        self._name, self._make = name, make
        self.heads: list[Table] = []
        """What each file has before its first entry."""
        self._texts: list[tuple[str, Table]] = []
        for path in sorted(folder.glob("*.toml")):
            head, *texts = f"\n{path.read_text('utf-8')}".split(f"\n[[{name}]]")
            self.heads.append(tomllib.loads(head))
            self._texts += ((text, self.heads[-1]) for text in texts)
        self._rows: dict[str, list[int]] = defaultdict(list)
        for row, (text, _) in enumerate(self._texts):
            for key in _QUOTED.findall("".join(keys.findall(text))):
                self._rows[key].append(row)
        self._made: dict[int, T] = {}

    def __iter__(self) -> Iterator[T]:
        return map(self._entry, range(len(self._texts)))

    def having(self, key: str) -> Iterator[T]:
        """In the files' order."""
        return map(self._entry, self._rows.get(key, ()))

    def _entry(self, row: int) -> T:
        if row not in self._made:
            text, head = self._texts[row]
            (table,) = tomllib.loads(f"[[{self._name}]]{text}")[self._name]
            self._made.setdefault(row, self._make(table, head))
        return self._made[row]
