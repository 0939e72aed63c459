"""Bounded stores for results that are worth keeping between checks."""

from __future__ import annotations

import ctypes
import sys
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Generic, TypeVar

if TYPE_CHECKING:
    from wordfit.cache.saved_results import SavedResults

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")

_SMALLEST_GENERATION = 15_000


def release_freed_memory() -> None:
    """glibc keeps what each thread has freed: 100 MB or more after loading, or a long check."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


class Memory(Generic[K, V]):
    """Keeps what was used in this generation or the last. Threads may share it without a lock.

    A generation has room for twice the largest request, so that a whole book stays in it.
    """

    def __init__(self, saved: SavedResults | None, from_json: Callable[[Any], V]) -> None:
        self._saved, self._from_json = saved, from_json
        self._size = _SMALLEST_GENERATION
        self._young: dict[K, V] = {}
        self._old: dict[K, V] = {}

    def find(self, keys: Iterable[K]) -> dict[K, V]:
        young, found, missing = self._young, {}, []
        for key in keys:
            if (value := young.get(key)) is not None:
                found[key] = value
            else:
                missing.append(key)
        self._size = max(self._size, 2 * (len(found) + len(missing)))
        older = {key: value for key in missing if (value := self._old.get(key)) is not None}
        if self._saved is not None:
            saved = self._saved.find([key for key in missing if key not in older])
            older |= {key: self._from_json(value) for key, value in saved.items()}
        self._remember(older)
        return found | older

    def keep(self, results: Mapping[K, V]) -> None:
        self._remember(results)
        if self._saved is not None:
            self._saved.keep(results)

    def _remember(self, results: Mapping[K, V]) -> None:
        if len(self._young) >= self._size:
            self._old, self._young = self._young, {}
        self._young.update(results)
