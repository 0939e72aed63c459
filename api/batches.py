"""Analyses new sentences in batches, on several threads."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache, partial
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

from wordfit.analyzers.results import Analysis
from wordfit.analyzers.rule import Profile
from wordfit.cache.memory import Memory, release_freed_memory
from wordfit.errors import user_errors
from wordfit.loading import Models
from wordfit.profiles import Key

if TYPE_CHECKING:
    from wordfit.analyzers.pipeline import Companion, Pipeline

T = TypeVar("T")
K = TypeVar("K", bound=tuple[object, str])
"""What is asked of a sentence, and its text."""

_FIRST_BATCH, _LARGEST_BATCH, _LARGEST_RUN = 8, 64, 1000
_WORKERS = min(4, os.cpu_count() or 1)


class BatchRunner:
    def __init__(self, models: Models, memory: Memory[Key, Analysis]) -> None:
        self._models = models
        self._memory = memory
        self._pipeline = lru_cache(maxsize=8)(self._new_pipeline)

    def run(
        self, keys: Sequence[Key], companion: Companion | None = None
    ) -> Iterator[dict[Key, Analysis]]:
        self._models.load(sorted({profile.language for profile, _ in keys}))
        yield from in_batches(partial(self._analyze, companion), keys)

    def _analyze(self, companion: Companion | None, keys: Sequence[Key]) -> dict[Key, Analysis]:
        analyses: dict[Key, Analysis] = {}
        for profile in {profile for profile, _ in keys}:
            own = [key for key in keys if key[0] == profile]
            with user_errors():
                results = self._pipeline(profile).analyze([text for _, text in own], companion)
            analyses.update(zip(own, results, strict=True))
        # A sentence that failed is tried again at the next check.
        self._memory.keep({key: each for key, each in analyses.items() if not each.failure})
        return analyses

    def _new_pipeline(self, profile: Profile) -> Pipeline:
        from wordfit.analyzers.pipeline import Pipeline

        return Pipeline(self._models.language(profile.language), profile)


def in_batches(work: Callable[[Sequence[K]], T], keys: Sequence[K]) -> Iterator[T]:
    """Roughly in order. Threads pay, since the models run outside the interpreter's lock."""
    if len(keys) <= _FIRST_BATCH:
        yield from [work(keys)] if keys else []
        return
    pool, batches = ThreadPoolExecutor(_WORKERS), _growing_batches(keys)
    running: deque[Future[T]] = deque()
    try:
        while True:
            for batch in islice(batches, _WORKERS + 1 - len(running)):
                running.append(pool.submit(work, batch))
            if not running:
                return
            results = running.popleft().result()
            if not running:
                release_freed_memory()
            yield results
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _growing_batches(keys: Sequence[K]) -> Iterator[Sequence[K]]:
    """The first findings come soon, the rest cheaply, and the workers end together."""
    first = 0
    while first < len(keys):
        size = min(_LARGEST_RUN, max(_FIRST_BATCH, first))
        # The encoder takes only sentences of one length together, and is quicker on several.
        run = sorted(keys[first : first + size], key=lambda key: -len(key[1]))
        count = min(_LARGEST_BATCH, max(_FIRST_BATCH, size // _WORKERS))
        yield from (run[start : start + count] for start in range(0, len(run), count))
        first += size
