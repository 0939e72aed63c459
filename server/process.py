"""The server as a process: its streams, and its life beside the editor's."""

from __future__ import annotations

import contextlib
import os
import sys
import threading
from collections.abc import Callable
from typing import BinaryIO, NoReturn

import psutil


def claim_stdio() -> tuple[BinaryIO, BinaryIO]:
    """Moves the protocol to private descriptors. Whatever else is printed goes to standard error.

    Standard input moves too: on Windows, loading a native library can wait on a pending read of it.
    """
    reader, writer = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    os.close(nothing)
    os.dup2(2, 1)
    return reader, writer


def watch_editor(process_id: int, on_end: Callable[[], None]) -> None:
    """Calls `on_end`, on another thread, when the editor ends.

    Usually standard input closes first, but another child of the editor can hold it open.
    """

    def wait(editor: psutil.Process) -> None:
        with contextlib.suppress(psutil.Error):
            editor.wait()
            on_end()

    # Not on the thread: by the time that runs, the editor may be gone and no longer an ancestor.
    with contextlib.suppress(psutil.Error):
        # Across a container or a remote shell, the id names some other process or none.
        for ancestor in psutil.Process().parents():
            if ancestor.pid == process_id:
                threading.Thread(target=wait, args=[ancestor], name="watch", daemon=True).start()


def end(status: int) -> NoReturn:
    """Exits without waiting for threads, which may be deep in a download or in native code.

    Every file that wordfit writes is replaced in one step, so nothing is left half done.
    """
    with contextlib.suppress(OSError):
        sys.stderr.flush()
    os._exit(status)
