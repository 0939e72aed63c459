"""Keeps slow intermediate results in the work folder. Delete one to have it made again."""

from __future__ import annotations

import pickle
from collections.abc import Callable
from typing import TypeVar

from training.paths import Paths

T = TypeVar("T")


def remembered(paths: Paths, name: str, compute: Callable[[], T]) -> T:
    path = paths.work / f"{name}.pickle"
    if not path.exists():
        path.with_suffix(".partial").write_bytes(pickle.dumps(compute()))
        path.with_suffix(".partial").rename(path)
    result: T = pickle.loads(path.read_bytes())
    return result
