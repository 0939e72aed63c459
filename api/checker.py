"""Checks documents, and remembers each sentence so that an edit costs one."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import TYPE_CHECKING

from wordfit.analyzers.results import Analysis
from wordfit.analyzers.rule import AnalyzedDocument
from wordfit.batches import BatchRunner
from wordfit.cache.memory import Memory
from wordfit.cache.saved_results import SavedResults
from wordfit.dictionary import Dictionary
from wordfit.documents import DocumentReader, language_notice
from wordfit.edited_text import EditedText
from wordfit.findings import CheckStep, Findings, Progress
from wordfit.loading import Models
from wordfit.locating import LocatedParagraph, findings_in
from wordfit.profiles import Key, analysis_keys
from wordfit.prose import Document, Sentence
from wordfit.reporting import Report, Reporter
from wordfit.revisions import OtherUses
from wordfit.settings import Settings

if TYPE_CHECKING:
    from wordfit.analyzers.pipeline import Companion


class Checker:
    """One is enough for a process, and threads may share it."""

    def __init__(
        self, progress: Callable[[Progress], None] | None = None, *, save_results: bool = False
    ) -> None:
        saved = SavedResults() if save_results else None
        self._reader = DocumentReader(saved)
        self._analyses: Memory[Key, Analysis] = Memory(saved, Analysis.from_json)
        self.models = Models(progress)
        self.dictionary = Dictionary(self.models, self._reader)
        self.reporter = Reporter(self.models, self._reader, self.dictionary)
        self._batches = BatchRunner(self.models, self._analyses)
        self._other_uses = OtherUses(self.models, saved)

    def check(self, text: str, markup: str, settings: Settings) -> Findings:
        *_, last = self.check_in_steps(text, markup, settings)
        return last.findings()

    def check_in_steps(
        self,
        text: str,
        markup: str,
        settings: Settings,
        near: int = 0,
        edited: EditedText | None = None,
    ) -> Iterator[CheckStep]:
        """Works outwards from the offset `near`. The last step is complete.

        Give the same `edited` with each version of a text that is being edited.
        """
        document = self._reader.read(text, markup, settings.languages)
        version = (edited or EditedText()).revised(document, settings)
        keys, notice = version.new_keys(near), language_notice(document, settings)
        known = self._analyses.find(keys)
        waiting = [key for key in keys if key not in known]
        findings = partial(version.findings, known)
        if not waiting:
            yield CheckStep(0, 0, findings, notice)
        done = 0
        for batch in self._batches.run(waiting):
            known.update(batch)
            done += len(batch)
            yield CheckStep(done, len(waiting), findings, notice)

    def report(self, text: str, markup: str, settings: Settings) -> Report:
        """Most of its cost is the check, so turn off the rules whose findings are not wanted."""
        findings = Findings()
        if self.reporter.level(text, markup, settings).level is not None and settings.rules:
            read_words = partial(self.dictionary.running_words.prepare, settings)
            list(self.prepare([(text, markup, settings, None)], read_words))
            findings = self.check(text, markup, settings)
        return self.reporter.report(text, markup, settings, findings)

    def paragraphs(self, text: str, markup: str) -> list[str]:
        """As plain prose, which no wrapping or line end changes."""
        return [each.text for each in self._reader.read(text, markup, ()).paragraphs]

    def check_paragraphs(
        self, text: str, markup: str, settings: Settings, numbers: Collection[int]
    ) -> CheckStep:
        """Analyses and reports only these of the text's `paragraphs`, which count from 0."""
        document = self._reader.read(text, markup, settings.languages)
        keys = analysis_keys(document.sentences, settings)
        own = _in_paragraphs(keys, document, numbers)
        known = self._analyses.find(own.values())
        for batch in self._batches.run([k for k in dict.fromkeys(own.values()) if k not in known]):
            known.update(batch)
        found = {sentence: known[key] for sentence, key in own.items()}
        if len(own) < len(keys):
            found |= self._other_uses.outlines(found, keys.keys() - own.keys())
        paragraphs = [
            LocatedParagraph(paragraph, {sentence: found[sentence] for sentence in sentences})
            for paragraph, sentences in groupby(keys, attrgetter("paragraph"))
        ]
        chosen = {sentence.paragraph for sentence in own}
        starts = {each: each.paragraph.start for each in paragraphs if each.paragraph in chosen}
        analyzed = AnalyzedDocument(document, paragraphs, settings.check_quotations)
        findings = findings_in(analyzed, settings, starts)
        return CheckStep(len(own), len(own), lambda: findings, language_notice(document, settings))

    def prepare(
        self,
        documents: Iterable[tuple[str, str, Settings, Collection[int] | None]],
        companion: Companion | None = None,
    ) -> Iterator[float]:
        """Analyses texts together, which is quicker for small ones. Yields the share done.

        Each comes with the numbers of its paragraphs to check, or None for all. Checking it is
        then only a lookup. A text that cannot be read fails at its own check.
        """
        keys: dict[Key, None] = {}
        for text, markup, settings, numbers in documents:
            with suppress(Exception):
                document = self._reader.read(text, markup, settings.languages)
                own = analysis_keys(document.sentences, settings)
                if numbers is not None:
                    own = _in_paragraphs(own, document, numbers)
                keys |= dict.fromkeys(own.values())
        known = self._analyses.find(keys)
        waiting, done = [key for key in keys if key not in known], 0
        for batch in self._batches.run(waiting, companion):
            done += len(batch)
            yield done / len(waiting)


def _in_paragraphs(
    keys: dict[Sentence, Key], document: Document, numbers: Collection[int]
) -> dict[Sentence, Key]:
    chosen = {document.paragraphs[number] for number in numbers}
    return {sentence: key for sentence, key in keys.items() if sentence.paragraph in chosen}
