"""Settings that suit a process of wordfit's own, and that a library may not make for its caller."""

from __future__ import annotations

import atexit
import ctypes
import gc
import os
import sys
from types import SimpleNamespace
from typing import Any

_M_ARENA_MAX = -8


def tune_process() -> None:
    # The models are a great many objects that never die. Python would keep searching them.
    gc.set_threshold(100_000, 20, 100)
    atexit.register(gc.freeze)
    # A thread that is back from a model would wait 5 ms for the interpreter, again and again.
    sys.setswitchinterval(0.0005)
    # Batches fill the cores already, and OpenBLAS's own threads spin while they wait.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # glibc would give each thread a heap of its own, and their gaps add up to 60 MB.
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_M_ARENA_MAX, 1)
    modules: dict[str, Any] = sys.modules
    # For `spacy.info`, spaCy imports its whole command line, which takes longer than the rest.
    modules.setdefault("spacy.cli.info", SimpleNamespace(info=None))
    # It also imports these wherever they are installed, at a cost of seconds.
    for unused in "torch", "cupy":
        modules.setdefault(unused, None)
