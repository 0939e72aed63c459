"""The files in which an editor is shown a page of examples."""

from __future__ import annotations

import contextlib
import hashlib
import os
import re
from pathlib import Path

from wordfit.checker import cache_folder

_KEPT = 20


def store_page(title: str, markdown: str) -> Path:
    """Raises OSError."""
    folder = _folder()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    data = markdown.encode(errors="replace")
    # Named by content, so that a page never changes under an editor that has it open.
    words = "-".join(re.findall(r"\w+", title[:40]))
    file = folder / f"{words}-{hashlib.sha256(data).hexdigest()[:6]}.md"
    if not (file.exists() and file.read_bytes() == data):
        file.write_bytes(data)
    # Another editor's server may be tidying too.
    with contextlib.suppress(OSError):
        others = sorted(set(folder.glob("*.md")) - {file}, key=os.path.getmtime, reverse=True)
        for old in others[_KEPT - 1 :]:
            old.unlink()
    return file


def is_page(file: Path) -> bool:
    return file.parent.name == "pages" and file.parent.resolve() == _folder()


def _folder() -> Path:
    return cache_folder().resolve() / "pages"
