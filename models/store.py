"""The cache of third-party models: a folder is either whole or absent."""

from __future__ import annotations

import hashlib
import json
import os
import shutil
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import platformdirs

from wordfit.models.sources import PinnedFile, Source

if TYPE_CHECKING:
    import requests

OnProgress = Callable[[str, int, int | None], None]

_MANIFEST = "checksums.json"
_CHUNK = 1 << 20
_TIMEOUT_SECONDS = (15, 300)


class ModelError(Exception):
    """A model cannot be had. The message says what to do."""


def cache_folder() -> Path:
    moved = os.environ.get("WORDFIT_CACHE")
    return Path(moved).expanduser() if moved else platformdirs.user_cache_path("wordfit", False)


def ensure(source: Source, on_progress: OnProgress = lambda *_: None) -> Path:
    """The folder of a model, which is downloaded first if it is missing or damaged."""
    folder = cache_folder() / "models" / source.folder
    if _is_whole(folder):
        return folder
    from filelock import FileLock, Timeout

    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(f"{folder}.lock")
        try:
            lock.acquire(timeout=0)
        except Timeout:
            on_progress(f"Waiting for another wordfit to get {source.title}", 0, None)
            lock.acquire()
        try:
            if not _is_whole(folder):
                _install(source, folder, on_progress)
        finally:
            lock.release()
    except OSError as error:
        raise _cannot_store(source, folder, error.strerror or str(error)) from error
    return folder


def _cannot_store(source: Source, folder: Path, cause: str) -> ModelError:
    return ModelError(
        f"Cannot store {source.title} in {folder.parent}: {cause}. "
        "Make that folder writable and free 2 GB there, or set WORDFIT_CACHE to another one. "
        "Then run `wordfit download`."
    )


def _checksums(folder: Path) -> dict[str, int]:
    sums = {}
    for path in folder.rglob("*"):
        if path.is_file() and path.name != _MANIFEST:
            checksum = 0
            with path.open("rb") as file:
                while chunk := file.read(_CHUNK):
                    checksum = zlib.crc32(chunk, checksum)
            sums[path.relative_to(folder).as_posix()] = checksum
    return sums


def _is_whole(folder: Path) -> bool:
    try:
        expected = json.loads((folder / _MANIFEST).read_bytes())
        # A copied folder may gain files, such as .DS_Store.
        return bool(expected and expected.items() <= _checksums(folder).items())
    except (OSError, ValueError, AttributeError):
        return False


def _install(source: Source, folder: Path, on_progress: OnProgress) -> None:
    # The lock is held, so whatever is here was left by a process that was killed.
    workspace = folder.with_name(f"{folder.name}.partial")
    shutil.rmtree(workspace, ignore_errors=True)
    workspace.mkdir()
    try:
        total = sum(file.size for file in source.files)
        done = 0

        def advance(count: int) -> None:
            nonlocal done
            done += count
            on_progress(f"Downloading {source.title}", done, total)

        advance(0)
        for file in source.files:
            _download(source, file, workspace / file.name, advance)
        on_progress(f"Preparing {source.title}", 0, None)
        ready = workspace / "ready"
        source.convert(workspace, ready)
        (ready / _MANIFEST).write_text(json.dumps(_checksums(ready)), encoding="utf-8")
        # Whatever stands there goes with the workspace, even a file or a link.
        with suppress(FileNotFoundError):
            folder.rename(workspace / "damaged")
        ready.rename(folder)
    finally:
        shutil.rmtree(workspace, ignore_errors=True)


def why_failed(error: requests.RequestException) -> str:
    if error.response is None:
        return "the connection failed"
    return f"the server answered {error.response.status_code}"


def _download(source: Source, file: PinnedFile, path: Path, advance: Callable[[int], None]) -> None:
    import requests

    url, digest = source.url(file), hashlib.sha256()
    try:
        with (
            requests.get(url, stream=True, timeout=_TIMEOUT_SECONDS) as response,
            path.open("wb") as output,
        ):
            response.raise_for_status()
            for chunk in response.iter_content(_CHUNK):
                digest.update(chunk)
                output.write(chunk)
                advance(len(chunk))
                if output.tell() > file.size:
                    break
    except requests.RequestException as error:
        raise ModelError(
            f"wordfit needs {source.title} ({source.folder}) and could not download it "
            f"from {urlsplit(url).hostname or repr(url)}: {why_failed(error)}. "
            "Connect to the internet and run `wordfit download`, "
            f"or copy {cache_folder()} from a machine that has it."
        ) from error
    if digest.hexdigest() != file.sha256:
        raise ModelError(
            f"The download of {source.title} ({file.name}) does not match its hash. "
            "Run `wordfit download` to try again."
        )
