"""Writes a user's file so that a crash or a full disk never loses its text."""

from __future__ import annotations

import errno
import glob
import os
import shutil
import sys
from contextlib import suppress
from io import FileIO
from pathlib import Path

_DRAFT, _RESCUE = "wordfit-draft", "wordfit-rescue"


class FileChanged(Exception):
    """It no longer holds what the writer was shown."""


def require_writable(file: Path) -> None:
    """Renaming a draft over a read-only file would succeed. A torn file must be mended first."""
    if file.exists() and not os.access(file, os.W_OK):
        raise PermissionError(errno.EACCES, "the file is read-only")
    rescue = _rescue_copy(file.resolve())
    if rescue.exists() and not (file.exists() and file.read_bytes() == rescue.read_bytes()):
        raise FileExistsError(
            errno.EEXIST,
            f"an earlier write was cut short. The whole text is in {rescue}: "
            "copy it back if you need it, and delete that file",
        )


def replace_file(file: Path, data: bytes, expected: bytes | None = None) -> None:
    """Keeps its links, owner and permissions. Raises `OSError` or `FileChanged`."""
    file = file.resolve()
    require_writable(file)
    _rescue_copy(file).unlink(missing_ok=True)
    for left_by_a_crash in file.parent.glob(f".{glob.escape(file.name)}.*{_DRAFT}"):
        with suppress(OSError):
            left_by_a_crash.unlink()
    draft = file.with_name(f".{file.name}.{os.getpid()}.{_DRAFT}")
    try:
        with draft.open("xb") as stream:
            can_replace = not file.exists() or _takes_after(file, draft)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if expected is not None and not (file.exists() and file.read_bytes() == expected):
            raise FileChanged
        if can_replace:
            draft.replace(file)
            return
        draft.replace(_rescue_copy(file))
    except BaseException:
        draft.unlink(missing_ok=True)
        raise
    _overwrite(file, data)


def _rescue_copy(file: Path) -> Path:
    """Has the whole new text while a file is overwritten. It may be the only whole copy."""
    return file.with_name(f"{file.name}.{_RESCUE}")


def _overwrite(file: Path, data: bytes) -> None:
    """In place, which keeps hard links. The rescue copy goes only once the file is whole."""
    is_whole = True
    try:
        _sync_folder(file.parent)
        with file.open("r+b", buffering=0) as stream:
            old, is_whole = stream.readall(), False
            try:
                _put(stream, data, len(data))
            except OSError:
                # These bytes have just been written, so the disk has room for them.
                _put(stream, old[: stream.tell()] if stream.tell() < len(data) else old, len(old))
                is_whole = True
                raise
            is_whole = True
    finally:
        if is_whole:
            _rescue_copy(file).unlink(missing_ok=True)


def _put(stream: FileIO, start: bytes, size: int) -> None:
    """Gives the file this start and this size."""
    stream.seek(0)
    while stream.tell() < len(start):
        stream.write(start[stream.tell() :])
    stream.truncate(size)
    os.fsync(stream.fileno())


def _sync_folder(folder: Path) -> None:
    """So that a new name outlasts a power cut. Windows and some file systems cannot do it."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _takes_after(file: Path, draft: Path) -> bool:
    """Gives the draft the file's owner and permissions. False if it still is no substitute."""
    old, new = file.stat(), draft.stat()
    try:
        # First, so that a private text is never open to others.
        shutil.copystat(file, draft)
        if sys.platform == "win32":
            _copy_access_list(file, draft)
        elif (old.st_uid, old.st_gid) != (new.st_uid, new.st_gid):
            os.chown(draft, old.st_uid, old.st_gid)
    except OSError:
        return False
    return old.st_nlink <= 1


if sys.platform == "win32":
    import ctypes

    def _copy_access_list(file: Path, draft: Path) -> None:
        """A new file gets its folder's, and Python has no call for them."""
        system, access_list = ctypes.WinDLL("advapi32", use_last_error=True), 4
        size = ctypes.c_ulong()
        system.GetFileSecurityW(str(file), access_list, None, 0, ctypes.byref(size))
        rights = ctypes.create_string_buffer(size.value)
        if not (
            system.GetFileSecurityW(str(file), access_list, rights, size, ctypes.byref(size))
            and system.SetFileSecurityW(str(draft), access_list, rights)
        ):
            raise ctypes.WinError(ctypes.get_last_error())
