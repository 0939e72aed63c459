"""What wordfit tells a writer."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from operator import attrgetter

from wordfit.lessons.results import Example, Gap, Lesson, WordLesson
from wordfit.models.languages import language_table, level_name

__all__ = [
    "CheckStep",
    "Comparison",
    "Example",
    "Finding",
    "Findings",
    "FindingsByParagraph",
    "Gap",
    "Lesson",
    "ParagraphFindings",
    "Progress",
    "RunningWord",
    "SkippedSentence",
    "WordLesson",
    "WordReport",
    "messages_in",
]


@dataclass(frozen=True)
class Finding:
    """A word worth changing.

    Each suggestion replaces `text`, the source from `start` to `end`. That is the word alone,
    unless a fix changes the article too (*an enormous* to *a big*).
    """

    start: int
    end: int
    text: str
    rule: str
    message: str
    suggestions: list[str]
    alternatives: list[str] = field(default_factory=list, repr=False)
    """The suggestions as plain words, with no article or markup, for display."""
    lemma: str = field(default="", repr=False)
    """The flagged word's dictionary form."""
    lesson_words: tuple[str, ...] = field(default=(), repr=False)
    """The dictionary forms whose examples explain the finding: its own, then the best fix's."""
    sentence: str = field(default="", repr=False)
    """The sentence as plain prose."""
    sentence_offset: int = field(default=0, repr=False)
    language: str = field(default="en", repr=False)
    reason: str = field(default="", repr=False)
    """Why the first suggestion is right, in a line. Only a wrong word has one."""
    cause: str = field(default="", repr=False)
    """What in the writer's first language leads to the error, if that is known."""
    allowance: str = field(default="", repr=False)
    """The narrowest entry of `allowed` that hides it: "arduous", "make homework", "say > tell"."""
    words: str = field(default="", repr=False)
    """The flagged words with no article or markup, for display."""
    suggestion_lemmas: list[str] = field(default_factory=list, repr=False)
    """Each suggestion's dictionary form."""

    @property
    def fingerprint(self) -> str:
        """Names this finding for as long as its sentence is unchanged, and reveals no text."""
        return fingerprint(self.rule, self.sentence_offset, self.sentence)

    def moved(self, shift: int) -> Finding:
        """A long text has thousands, and `dataclasses.replace` takes ten times as long."""
        moved = object.__new__(Finding)
        fields = self.__dict__.copy()
        fields["start"], fields["end"] = self.start + shift, self.end + shift
        object.__setattr__(moved, "__dict__", fields)
        return moved


@cache
def messages_in(language: str) -> Mapping[str, str]:
    """By name. Loads no model."""
    return dict(language_table(language)["messages"])


def fingerprint(rule: str, offset: int, sentence: str) -> str:
    key = f"{rule}\n{offset}\n{sentence}"
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()[:16]


@dataclass(frozen=True)
class SkippedSentence:
    """One that a fault in wordfit kept from being checked."""

    start: int
    end: int
    cause: str


class Findings(list[Finding]):
    """In order. An empty list means a clean text only if `skipped` is empty too."""

    def __init__(
        self, findings: Iterable[Finding] = (), skipped: Iterable[SkippedSentence] = ()
    ) -> None:
        super().__init__(findings)
        self.skipped = list(skipped)


@dataclass(frozen=True, eq=False)
class ParagraphFindings:
    """Offsets count from the paragraph's start. An edit elsewhere seldom makes a new one."""

    findings: list[Finding]
    skipped: list[SkippedSentence]


class FindingsByParagraph(list[tuple[int, ParagraphFindings]]):
    """Each after its paragraph's start."""

    def joined(self) -> Findings:
        findings = [each.moved(start) for start, own in self for each in own.findings]
        skipped = (
            SkippedSentence(start + each.start, start + each.end, each.cause)
            for start, own in self
            for each in own.skipped
        )
        # A footnote is a paragraph inside another.
        return Findings(sorted(findings, key=attrgetter("start")), skipped)


@dataclass(frozen=True)
class RunningWord:
    """A word of a text, or a phrase that has a definition. `start` and `end` are in the source."""

    start: int
    end: int
    text: str
    lemma: str
    level: float | None
    """From 1 (A1) to 6. None for a name, and for what no dictionary has, such as a misspelling."""
    definition: str
    """Its meaning here, if it is above the reader's level or above B1, and has one."""
    is_name: bool
    is_computing_term: bool
    """In a manual, whose readers know it."""
    sentence: str
    sentence_range: tuple[int, int]
    language: str

    @property
    def level_name(self) -> str | None:
        return None if self.level is None else level_name(self.level)


@dataclass(frozen=True)
class WordReport:
    """What is known of any word in a text, flagged or not. The fields are as in `Finding`."""

    start: int
    end: int
    word: str
    level: str
    """The estimated CEFR level, `a1` to `c2`."""
    suggestions: list[str]
    alternatives: list[str]
    language: str


@dataclass(frozen=True)
class Comparison:
    words: tuple[str, ...]
    """A word of the text, then those that it is confused with, the likeliest first."""
    language: str


@dataclass(frozen=True)
class CheckStep:
    """How far a check has come, in sentences."""

    done: int
    total: int
    by_paragraph: Callable[[], FindingsByParagraph]
    notice: str
    """What the writer should be told of the text as a whole, if anything."""

    def findings(self) -> Findings:
        return self.by_paragraph().joined()


@dataclass(frozen=True)
class Progress:
    """A step of getting or loading models. A download counts bytes; other steps have no total."""

    task: str
    done: int = 0
    total: int | None = None
