"""Turns the analyzers' flags, which are in sentences, into findings in the source."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import compress
from operator import attrgetter
from typing import NamedTuple

from wordfit.analyzers.document import filtered_flags, without_overlaps
from wordfit.analyzers.results import Flag
from wordfit.analyzers.rule import AnalyzedDocument, AnalyzedParagraph, PlacedFlag
from wordfit.findings import (
    Finding,
    FindingsByParagraph,
    ParagraphFindings,
    SkippedSentence,
    fingerprint,
)
from wordfit.models.languages import language_table
from wordfit.prose import Kind, Sentence
from wordfit.settings import RULES, Settings

# A wrong word there is worth knowing of, but a fix alone would break the link.
_LINKED_HEADING = Kind.HEADING | Kind.LINK_TARGET


class _Hidden(NamedTuple):
    words: dict[str, frozenset[str]]
    """For each rule that is on."""
    dismissed: frozenset[str]


@lru_cache(maxsize=32)
def _hiding(words: tuple[tuple[str, frozenset[str]], ...], dismissed: frozenset[str]) -> _Hidden:
    """The same object for the same settings, so that no paragraph compares long lists."""
    return _Hidden(dict(words), dismissed)


class LocatedParagraph(AnalyzedParagraph):
    """It keeps its findings until the filters or the settings leave it other flags."""

    _latest: tuple[Sequence[PlacedFlag], _Hidden, ParagraphFindings] | None = None

    def findings(self, flags: Sequence[PlacedFlag], hidden: _Hidden) -> ParagraphFindings:
        latest = self._latest
        if latest is None or latest[0] != flags or latest[1] is not hidden:
            found = sorted(self._located(flags, hidden), key=attrgetter("start"))
            latest = self._latest = flags, hidden, ParagraphFindings(found, list(self._skipped()))
        return latest[2]

    def _located(self, flags: Sequence[PlacedFlag], hidden: _Hidden) -> Iterator[Finding]:
        for sentence, flag in without_overlaps(flags):
            names = flag.lemma, sentence.text[flag.start : flag.end].lower(), *flag.allowances
            if flag.rule not in hidden.words or not hidden.words[flag.rule].isdisjoint(names):
                continue
            if RULES[flag.rule].finds_errors and _LINKED_HEADING in sentence.kinds(*flag.reach):
                flag = flag._replace(
                    fixes=(), message=f"{flag.message} {_why_no_fix(sentence.language)}"
                )
            finding = to_finding(flag, sentence)
            if finding and not (hidden.dismissed and finding.fingerprint in hidden.dismissed):
                yield finding.moved(-self.paragraph.start)

    def _skipped(self) -> Iterator[SkippedSentence]:
        first, last = self.paragraph.start, self.paragraph.end
        for sentence, analysis in self.analyses.items():
            if analysis.failure:
                start, end = sentence.source_range(0, len(sentence.text)) or (first, last)
                yield SkippedSentence(start - first, end - first, analysis.failure)


def findings_in(
    analyzed: AnalyzedDocument, settings: Settings, starts: Mapping[LocatedParagraph, int]
) -> FindingsByParagraph:
    """Of the paragraphs in `starts`, without those that the writer has allowed or dismissed."""
    words = tuple(
        (rule, _hidden_words(analyzed, settings, rule)) for rule in sorted(settings.rules)
    )
    flags, hidden = filtered_flags(analyzed), _hiding(words, settings.dismissed)
    return FindingsByParagraph(
        (start, each.findings(flags.get(each.paragraph, ()), hidden))
        for each, start in starts.items()
    )


@cache
def _why_no_fix(language: str) -> str:
    return str(language_table(language)["messages"]["linked-heading"])


def _hidden_words(analyzed: AnalyzedDocument, settings: Settings, rule: str) -> frozenset[str]:
    """A word that is allowed or dismissed under one rule must not come back under its follower."""
    words = settings.allowed.get(rule, frozenset())
    if not (leader := RULES[rule].follows):
        return words
    named = analyzed.gather(_as_leaders, rule) if settings.dismissed else ()
    dismissed = (lemma for name, lemma in named if name in settings.dismissed)
    return words.union(settings.allowed.get(leader, ()), dismissed)


def _as_leaders(paragraph: AnalyzedParagraph, rule: str) -> Iterator[tuple[str, str]]:
    """Each flag's fingerprint under the rule that it follows, and its lemma."""
    for sentence, flag in paragraph.flags.get(rule, ()):
        yield fingerprint(RULES[rule].follows, flag.start, sentence.text), flag.lemma


def to_finding(flag: Flag, sentence: Sentence) -> Finding | None:
    """None where checks are off, or where the best fix would damage markup."""
    found = sentence.suggestions(flag.start, flag.end, [fix.edits for fix in flag.fixes])
    if found is None or found.texts[:1] == [None]:
        return None
    safe = [text is not None for text in found.texts]
    return Finding(
        found.start,
        found.end,
        sentence.paragraph.source[found.start : found.end],
        flag.rule,
        flag.message,
        [text for text in found.texts if text is not None],
        alternatives=[
            sentence.in_case(fix.words, flag.start, flag.end) for fix in compress(flag.fixes, safe)
        ],
        lemma=flag.lemma,
        lesson_words=flag.lesson_words,
        sentence=sentence.text,
        sentence_offset=flag.start,
        language=sentence.language,
        reason=flag.reason,
        cause=flag.cause,
        allowance=(*flag.allowances, flag.lemma)[0],
        words=sentence.text[flag.start : flag.end],
        suggestion_lemmas=list(compress(flag.fix_lemmas, safe)),
    )
