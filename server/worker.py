"""A thread on which text is analysed."""

from __future__ import annotations

import asyncio
import itertools
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

T = TypeVar("T")


class Worker:
    """Runs short jobs one at a time, the most urgent first. A cancelled job never starts."""

    def __init__(self, name: str) -> None:
        self._jobs: queue.PriorityQueue[tuple[float, int, Future[Any], Callable[[], Any]]]
        self._jobs = queue.PriorityQueue()
        self._arrivals = itertools.count()
        threading.Thread(target=self._work, name=name, daemon=True).start()

    async def run(self, job: Callable[[], T], urgency: float = 0) -> T:
        future: Future[T] = Future()
        self._jobs.put((-urgency, next(self._arrivals), future, job))
        return await asyncio.wrap_future(future)

    def _work(self) -> None:
        while True:
            self._run_next()

    def _run_next(self) -> None:
        _, _, future, job = self._jobs.get()
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(job())
            except Exception as error:
                future.set_exception(error)
