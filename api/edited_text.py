"""What the check of one version of a text leaves for the next, so an edit costs a paragraph."""

from __future__ import annotations

from collections.abc import Hashable, Mapping

from wordfit.analyzers.results import Analysis
from wordfit.analyzers.rule import AnalyzedDocument
from wordfit.findings import FindingsByParagraph
from wordfit.locating import LocatedParagraph, findings_in
from wordfit.profiles import Key, analysis_keys, profiles_of
from wordfit.prose import Document, Paragraph, Sentence
from wordfit.settings import Settings


class EditedText:
    """A text that is being edited. It holds the paragraphs of one version only."""

    def __init__(self) -> None:
        self._latest: tuple[Hashable, dict[Hashable, LocatedParagraph]] = None, {}

    def revised(self, document: Document, settings: Settings) -> Version:
        profiles = tuple(profiles_of(settings).values())
        earlier_profiles, earlier = self._latest
        version = Version(document, settings, earlier if earlier_profiles == profiles else {})
        self._latest = profiles, version.finished
        return version


class Version:
    def __init__(
        self, document: Document, settings: Settings, earlier: Mapping[Hashable, LocatedParagraph]
    ) -> None:
        self._document, self._settings = document, settings
        self._paragraphs: dict[Hashable, Paragraph] = {}
        copies: dict[Hashable, int] = {}
        for paragraph in document.paragraphs:
            identity = paragraph.identity
            copies[identity] = copy = copies.get(identity, 0) + 1
            self._paragraphs[identity, copy] = paragraph
        self.finished = {name: earlier[name] for name in self._paragraphs if name in earlier}
        """The paragraphs whose sentences all have a result, by their identity."""
        self._new = {n: p.alone() for n, p in self._paragraphs.items() if n not in self.finished}
        self._keys: dict[Paragraph, dict[Sentence, Key]] = {p: {} for p in self._new.values()}
        sentences = document.sentences_of(list(self._keys))
        for sentence, key in analysis_keys(sentences, settings).items():
            self._keys[sentence.paragraph][sentence] = key

    def new_keys(self, near: int) -> list[Key]:
        """Those of the paragraphs that the last version lacked, the nearest to an offset first."""
        distances = (
            (abs(self._paragraphs[name].start + sentence.start - near), key)
            for name, paragraph in self._new.items()
            for sentence, key in self._keys[paragraph].items()
        )
        return list(dict.fromkeys(key for _, key in sorted(distances, key=lambda pair: pair[0])))

    def findings(self, known: Mapping[Key, Analysis]) -> FindingsByParagraph:
        """`known` may still lack some of the new keys."""
        starts = {
            self.finished.get(name) or self._analyzed(name, known): paragraph.start
            for name, paragraph in self._paragraphs.items()
        }
        analyzed = AnalyzedDocument(self._document, list(starts), self._settings.check_quotations)
        return findings_in(analyzed, self._settings, starts)

    def _analyzed(self, name: Hashable, known: Mapping[Key, Analysis]) -> LocatedParagraph:
        keys = self._keys[self._new[name]]
        analyses = {s: found for s, key in keys.items() if (found := known.get(key)) is not None}
        analyzed = LocatedParagraph(self._new[name], analyses)
        # A sentence that failed is tried again at the next check.
        if len(analyses) == len(keys) and not any(each.failure for each in analyses.values()):
            self.finished[name] = analyzed
        return analyzed
