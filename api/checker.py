"""Checks documents, and remembers each sentence so that an edit costs one."""

from __future__ import annotations

import os
import threading
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import cached_property, lru_cache
from itertools import groupby, islice
from typing import TYPE_CHECKING, NamedTuple

from wordfit import prose
from wordfit.analyzers.document import is_term, quotations
from wordfit.analyzers.results import Analysis
from wordfit.errors import WordfitError
from wordfit.findings import Finding, Lesson, Progress, Report, WordReport
from wordfit.memory import Memory
from wordfit.models.catalogue import ConfusionSet
from wordfit.models.store import ModelError
from wordfit.models.words import WORD
from wordfit.outline import Part, outline, readable
from wordfit.placing import place
from wordfit.settings import LANGUAGES, Settings, UserSet

if TYPE_CHECKING:
    from wordfit.analyzers.pipeline import Pipeline
    from wordfit.models.identifier import Identifier
    from wordfit.models.language import Language

_SENTENCES_REMEMBERED = 60_000
_FIRST_BATCH, _LARGEST_BATCH = 12, 96
_WORKERS = min(4, os.cpu_count() or 1)


class Profile(NamedTuple):
    """All that a sentence's analysis depends on, beside its text."""

    language: str
    level: str
    rules: frozenset[str]
    sets: tuple[UserSet, ...]

    @classmethod
    def of(cls, language: str, settings: Settings) -> Profile:
        sets = tuple(user_set for user_set in settings.sets if user_set.language == language)
        return cls(language, settings.level, settings.rules, sets)

    def confusion_sets(self) -> list[ConfusionSet]:
        return [ConfusionSet.of_user(s.words, s.pos, dict(s.notes)) for s in self.sets]


_Key = tuple[Profile, str]


class _Sentence(NamedTuple):
    block: prose.Block
    part: Part
    key: _Key


@contextmanager
def user_errors() -> Iterator[None]:
    try:
        yield
    except ModelError as error:
        raise WordfitError(str(error)) from error


class Checker:
    """One is enough for a process, and threads may share it."""

    def __init__(self, progress: Callable[[Progress], None] | None = None) -> None:
        self._progress = progress or (lambda _: None)
        self._languages: dict[str, Language] = {}
        self._lock = threading.Lock()
        self._pipeline = lru_cache(maxsize=8)(self._new_pipeline)
        self._outlines: Memory[tuple[tuple[str, ...], str], list[Part]]
        self._outlines = Memory(_SENTENCES_REMEMBERED)
        self._analyses: Memory[_Key, Analysis] = Memory(_SENTENCES_REMEMBERED)

    def language(self, code: str) -> Language:
        from wordfit.models.language import Language

        if code not in LANGUAGES:
            raise WordfitError(f"Unknown language {code!r}: choose from {', '.join(LANGUAGES)}.")
        with self._lock:
            if code not in self._languages:
                self._languages[code] = Language(code, lambda *s: self._progress(Progress(*s)))
            return self._languages[code]

    def download(self, languages: Sequence[str]) -> None:
        with user_errors():
            for code in languages:
                self.language(code).download()

    def load(self, languages: Sequence[str]) -> None:
        with user_errors():
            for code in languages:
                self.language(code).load()

    def check(self, text: str, markup: str, settings: Settings) -> list[Finding]:
        *_, last = self.check_in_steps(text, markup, settings)
        return last.findings()

    def check_in_steps(
        self, text: str, markup: str, settings: Settings, near: int = 0
    ) -> Iterator[Report]:
        """Works outwards from the offset `near`. The last report is complete."""
        sentences = self._sentences(_blocks(text, markup), settings)
        known: dict[_Key, Analysis] = {}
        distances: dict[_Key, int] = {}
        for block, part, key in sentences:
            if (analysis := self._analyses.get(key)) is not None:
                known[key] = analysis
            else:
                distances.setdefault(key, abs(block.start + part.start - near))

        def findings() -> list[Finding]:
            return _findings(text, sentences, known, settings)

        if not distances:
            yield Report(0, 0, findings)
            return
        waiting = sorted(distances, key=distances.__getitem__)
        self.load(sorted({profile.language for profile, _ in waiting}))
        done = 0
        for batch in self._analyze_in_batches(waiting):
            known.update(batch)
            done += len(batch)
            yield Report(done, len(waiting), findings)

    def describe(self, text: str, markup: str, offset: int, settings: Settings) -> WordReport | None:
        """The word at an offset of the source, flagged or not."""
        from wordfit.models.lexicon import level_name

        blocks = [block for block in _blocks(text, markup) if block.start <= offset < block.end]
        for block, part, (profile, sentence) in self._sentences(blocks, settings):
            index = block.index_at(offset)
            if index is None or not part.start <= index < part.end:
                continue
            spans = (word.span() for word in WORD.finditer(sentence))
            span = next((s for s in spans if s[0] <= index - part.start < s[1]), None)
            self.load([profile.language])
            description = span and self._pipeline(profile).describe(sentence, *span)
            if span and description and (found := place(description.flag, text, block, part)):
                return WordReport(
                    found.start,
                    found.end,
                    sentence[slice(*span)],
                    level_name(description.level),
                    found.suggestions,
                    found.alternatives,
                )
        return None

    def lesson(
        self,
        words: Sequence[str],
        settings: Settings,
        *,
        language: str = "en",
        count: int = 5,
        near: str = "",
    ) -> Lesson:
        """Notes and examples for the words. One example is close to the sentence `near`."""
        from wordfit.lessons import make_lesson

        sets = Profile.of(language, settings).confusion_sets()
        with user_errors():
            return make_lesson(self.language(language), words, sets, count, readable(near))

    @cached_property
    def _identifier(self) -> Identifier:
        from wordfit.models.identifier import Identifier

        return Identifier()

    def _new_pipeline(self, profile: Profile) -> Pipeline:
        from wordfit.analyzers.pipeline import Pipeline

        language = self.language(profile.language)
        return Pipeline(language, profile.level, profile.rules, profile.confusion_sets())

    def _sentences(self, blocks: Sequence[prose.Block], settings: Settings) -> list[_Sentence]:
        """Those in one of the writer's languages."""
        profiles = {code: Profile.of(code, settings) for code in settings.languages}
        sentences = []
        for block in blocks:
            parts = self._outlines.get((settings.languages, block.text))
            if parts is None:
                parts = outline(block.text, settings.languages, self._identifier)
                self._outlines.put((settings.languages, block.text), parts)
            sentences += [
                _Sentence(block, part, (profile, readable(block.text[part.start : part.end])))
                for part in parts
                if (profile := profiles.get(part.language))
            ]
        return sentences

    def _analyze_in_batches(self, keys: Sequence[_Key]) -> Iterator[dict[_Key, Analysis]]:
        """Threads pay here, because the models run outside the interpreter's lock."""
        if len(keys) <= _FIRST_BATCH:
            yield self._analyze(keys)
            return
        pool, batches = ThreadPoolExecutor(_WORKERS), _growing_batches(keys)
        running: deque[Future[dict[_Key, Analysis]]] = deque()
        try:
            while True:
                for batch in islice(batches, _WORKERS + 1 - len(running)):
                    running.append(pool.submit(self._analyze, batch))
                if not running:
                    return
                yield running.popleft().result()
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def _analyze(self, keys: Sequence[_Key]) -> dict[_Key, Analysis]:
        analyses = {}
        for profile in {profile for profile, _ in keys}:
            texts = [text for other, text in keys if other == profile]
            with user_errors():
                results = self._pipeline(profile).analyze(texts)
            for text, analysis in zip(texts, results, strict=True):
                analyses[profile, text] = analysis or Analysis((), ())
                if analysis is not None:
                    self._analyses.put((profile, text), analysis)
        return analyses


def _blocks(text: str, markup: str) -> list[prose.Block]:
    try:
        return prose.blocks(text, markup)
    except ValueError as error:
        raise WordfitError(str(error)) from error


def _growing_batches(keys: Sequence[_Key]) -> Iterator[Sequence[_Key]]:
    """The first findings come soon, and the rest cheaply."""
    first = 0
    while first < len(keys):
        size = min(_LARGEST_BATCH, max(_FIRST_BATCH, first // 2))
        yield keys[first : first + size]
        first += size


def _findings(
    source: str, sentences: Sequence[_Sentence], known: dict[_Key, Analysis], settings: Settings
) -> list[Finding]:
    analysed = [(s, analysis) for s in sentences if (analysis := known.get(s.key)) is not None]
    uses = Counter(lemma for _, analysis in analysed for lemma in analysis.hard_lemmas)
    words = sum(sentence.key[1].count(" ") + 1 for sentence, _ in analysed)
    findings = []
    flagged = ((sentence, flag) for sentence, analysis in analysed for flag in analysis.flags)
    for block, group in groupby(flagged, key=lambda pair: pair[0].block):
        quoted = quotations(block.text)
        for (_, part, (_, text)), flag in group:
            allowed = settings.allowed.get(flag.rule, ())
            if flag.lemma in allowed or text[flag.start : flag.end].lower() in allowed:
                continue
            if flag.rule == "complex-word" and (
                is_term(flag, uses, words)
                or any(start <= part.start + flag.start < end for start, end in quoted)
            ):
                continue
            finding = place(flag, source, block, part)
            if finding and not (settings.dismissed and finding.fingerprint in settings.dismissed):
                findings.append(finding)
    return sorted(findings, key=lambda finding: finding.start)
