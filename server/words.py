"""Questions about one word, answered on threads where no check can hold them up."""

from __future__ import annotations

import asyncio
from functools import partial

from wordfit.findings import Finding, Lesson, WordReport
from wordfit.server.documents import Document, Snapshot
from wordfit.server.loading import Loader
from wordfit.server.worker import Worker


class Words:
    def __init__(self, loader: Loader) -> None:
        self._loader = loader
        self._worker = Worker("words")

    async def describe(
        self, document: Document, snapshot: Snapshot, offset: int
    ) -> WordReport | None:
        """A cursor just after a word counts as on it."""
        markup, settings = document.markup, document.settings
        if markup is None or not self._loader.is_ready(settings.languages):
            return None
        text = snapshot.text.content
        if text[offset - 1 : offset].isalpha() and not text[offset : offset + 1].isalpha():
            offset -= 1
        describe = self._loader.checker.describe
        return await self._worker.run(partial(describe, text, markup, offset, settings))

    async def explain(self, document: Document, finding: Finding, count: int, near: str) -> Lesson:
        return await self._lesson(document, finding.lesson_words, finding.language, count, near)

    async def lesson_at(self, document: Document, offset: int, count: int) -> Lesson | None:
        """On a finding, its word and the fix. On another word, that and its best simpler word."""
        snapshot = document.snapshot
        if findings := snapshot.findings_in(offset, offset):
            return await self.explain(document, findings[0], count, findings[0].sentence)
        report = await self.describe(document, snapshot, offset)
        if report is None:
            return None
        words = tuple(word.lower() for word in (report.word, *report.alternatives[:1]))
        return await self._lesson(document, words, document.settings.languages[0], count, "")

    async def _lesson(
        self, document: Document, words: tuple[str, ...], language: str, count: int, near: str
    ) -> Lesson:
        lesson = self._loader.checker.lesson
        return await asyncio.to_thread(
            lesson, words, document.settings, language=language, count=count, near=near
        )
