"""Questions about one word, answered on threads where no check can hold them up."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeVar

from wordfit.findings import Comparison, Finding, Lesson, RunningWord, WordReport
from wordfit.server.documents import Document, Snapshot
from wordfit.server.lessons import BRIEF_EXAMPLES, PAGE_EXAMPLES, for_editor
from wordfit.server.loading import Loader
from wordfit.server.worker import Worker
from wordfit.settings import RULES, Settings, UserSet
from wordfit.settings.hidden import hiding_nothing

log = logging.getLogger(__name__)

T = TypeVar("T")

_ABOUT_USAGE = frozenset(name for name, rule in RULES.items() if rule.finds_errors)


class _Topic(NamedTuple):
    words: tuple[str, ...]
    language: str
    sets: tuple[UserSet, ...]

    @classmethod
    def of(cls, finding: Finding, document: Document) -> _Topic:
        return cls(finding.lesson_words, finding.language, document.settings.sets)


class Words:
    def __init__(self, loader: Loader) -> None:
        self._loader = loader
        self._worker = Worker("words")
        self._briefs: dict[_Topic, Lesson | None] = {}
        self._unprepared: asyncio.Queue[_Topic] = asyncio.Queue()
        self._preparing = asyncio.create_task(self._prepare_briefs())

    async def word(self, document: Document, snapshot: Snapshot, offset: int) -> RunningWord | None:
        return await self._look_up(self._loader.checker.dictionary.word, document, snapshot, offset)

    async def describe(
        self, document: Document, snapshot: Snapshot, offset: int
    ) -> WordReport | None:
        return await self._look_up(
            self._loader.checker.dictionary.describe, document, snapshot, offset
        )

    async def compare(
        self, document: Document, snapshot: Snapshot, offset: int
    ) -> Comparison | None:
        return await self._look_up(
            self._loader.checker.dictionary.compare, document, snapshot, offset
        )

    async def with_dismissed(self, document: Document) -> list[Finding]:
        """Its findings as if nothing were allowed or dismissed. Empty if nothing is dismissed."""
        markup, settings = document.markup, document.settings
        if (
            markup is None
            or not settings.dismissed
            or not self._loader.is_ready(settings.languages)
        ):
            return []
        check, text = self._loader.checker.check, document.snapshot.text.content
        return await asyncio.to_thread(check, text, markup, hiding_nothing(settings))

    async def _look_up(
        self,
        look_up: Callable[[str, str, int, Settings], T | None],
        document: Document,
        snapshot: Snapshot,
        offset: int,
    ) -> T | None:
        """A cursor just after a word counts as on it."""
        markup, settings = document.markup, document.settings
        if markup is None or not self._loader.is_ready(settings.languages):
            return None
        text = snapshot.text.content
        if text[offset - 1 : offset].isalpha() and not text[offset : offset + 1].isalpha():
            offset -= 1
        return await self._worker.run(partial(look_up, text, markup, offset, settings))

    async def lesson_at(self, document: Document, snapshot: Snapshot, offset: int) -> Lesson | None:
        """On a finding, its word and the fix. On another word, that and those it is confused with.

        A word that is confused with none is shown beside its best simpler word.
        """
        for finding in snapshot.findings_in(offset, offset)[:1]:
            if finding.lesson_words:
                topic = _Topic.of(finding, document)
                return for_editor(
                    await self._lesson(topic, PAGE_EXAMPLES, finding.sentence), finding
                )
        if (comparison := await self.compare(document, snapshot, offset)) is None:
            return None
        words = comparison.words
        if len(words) == 1 and (report := await self.describe(document, snapshot, offset)):
            words += tuple(word.lower() for word in report.alternatives[:1])
        topic = _Topic(words, comparison.language, document.settings.sets)
        return for_editor(await self._lesson(topic, PAGE_EXAMPLES))

    async def has_examples(self, finding: Finding) -> bool:
        """A wrong word's lesson has its notes at least."""
        if not finding.lesson_words or is_about_usage(finding):
            return bool(finding.lesson_words)
        has_examples = self._loader.checker.dictionary.has_examples
        return await asyncio.to_thread(has_examples, finding.lesson_words[0], finding.language)

    async def brief(self, document: Document, finding: Finding) -> Lesson:
        """The short lesson in a finding's hover."""
        topic = _Topic.of(finding, document)
        lesson = self._briefs.get(topic)
        # Where examples were lacking, the writer may have added a corpus since.
        if lesson is None or lesson.advice:
            lesson = self._briefs[topic] = await self._lesson(topic, BRIEF_EXAMPLES)
        return lesson

    def forget_briefs(self) -> None:
        self._briefs.clear()

    def prepare(self, document: Document) -> None:
        """Has the findings' briefs made in the background, so that a hover finds them ready."""
        paragraphs = document.snapshot.by_paragraph
        for finding in [f for _, own in paragraphs for f in own.findings if f.rule in _ABOUT_USAGE]:
            if (topic := _Topic.of(finding, document)) not in self._briefs:
                self._briefs[topic] = None
                self._unprepared.put_nowait(topic)

    async def _prepare_briefs(self) -> None:
        while True:
            topic = await self._unprepared.get()
            try:
                self._briefs[topic] = await self._lesson(topic, BRIEF_EXAMPLES)
            except Exception:
                log.exception("Cannot prepare the examples of %s.", topic.words)

    async def _lesson(self, topic: _Topic, count: int, near: str = "") -> Lesson:
        lesson, settings = self._loader.checker.dictionary.lesson, Settings(sets=topic.sets)
        return await asyncio.to_thread(
            lesson, topic.words, settings, language=topic.language, count=count, near=near
        )


def is_about_usage(finding: Finding) -> bool:
    return finding.rule in _ABOUT_USAGE
