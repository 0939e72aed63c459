"""Gets and loads each language's models."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from wordfit.cache.memory import release_freed_memory
from wordfit.errors import WordfitError, user_errors
from wordfit.findings import Progress
from wordfit.settings import LANGUAGES

if TYPE_CHECKING:
    from wordfit.models.language import Language


class Models:
    def __init__(self, progress: Callable[[Progress], None] | None = None) -> None:
        self._progress = progress or (lambda _: None)
        self._languages: dict[str, Language] = {}
        self._loaded: set[str] = set()
        self._lock = threading.Lock()

    def language(self, code: str) -> Language:
        """Its parts load when they are first used."""
        from wordfit.models.language import Language

        if code not in LANGUAGES:
            raise WordfitError(f"Unknown language {code!r}: choose from {', '.join(LANGUAGES)}.")
        with self._lock:
            if code not in self._languages:
                self._languages[code] = Language(code, lambda *s: self._progress(Progress(*s)))
            return self._languages[code]

    def download(self, codes: Iterable[str]) -> None:
        with user_errors():
            for code in codes:
                self.language(code).download()

    def load(self, codes: Iterable[str]) -> None:
        with user_errors():
            for code in codes:
                self.language(code).load()
                if code not in self._loaded:
                    self._loaded.add(code)
                    release_freed_memory()
