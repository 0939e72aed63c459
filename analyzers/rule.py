"""What a rule is. Importing one loads no model."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar, TypeVarTuple

from wordfit import prose
from wordfit.analyzers.results import Analysis, Flag
from wordfit.models.catalogue.sets import UserSet

if TYPE_CHECKING:
    from wordfit.analyzers.sentence import Sentence
    from wordfit.models.language import Language


@dataclass(frozen=True)
class Replacements:
    """A team's own swaps. They are part of every sentence's key, so a digest stands for them."""

    pairs: tuple[tuple[str, str], ...] = field(default=(), compare=False, repr=False)
    digest: str = ""

    def updated(self, swaps: Mapping[str, str]) -> Replacements:
        pairs = tuple(sorted({**dict(self.pairs), **swaps}.items()))
        digest = hashlib.sha256(ascii(pairs).encode()).hexdigest()
        return Replacements(pairs, digest) if swaps else self


class Profile(NamedTuple):
    """The settings that a sentence's analysis depends on."""

    language: str
    level: str
    rules: tuple[str, ...]
    sets: tuple[UserSet, ...] = ()
    first_language: str | None = None
    replacements: Replacements = Replacements()


class Analyzer(Protocol):
    def __init__(self, language: Language, profile: Profile) -> None: ...

    def analyze(self, sentences: Sequence[Sentence]) -> list[Analysis]:
        """One for each sentence, which depends on that sentence and the profile alone."""


class PlacedFlag(NamedTuple):
    sentence: prose.Sentence
    flag: Flag

    @property
    def kinds(self) -> prose.Kind:
        return self.sentence.kinds(self.flag.start, self.flag.end)


Arguments = TypeVarTuple("Arguments")
T = TypeVar("T")


class AnalyzedParagraph:
    """It lasts through edits elsewhere, so its offsets need not be the document's."""

    def __init__(
        self, paragraph: prose.Paragraph, analyses: Mapping[prose.Sentence, Analysis]
    ) -> None:
        self.paragraph = paragraph
        self.analyses = analyses
        """In order."""
        self.characters = sum(sentence.end - sentence.start for sentence in analyses)
        self.flags: dict[str, list[PlacedFlag]] = {}
        """By rule."""
        for sentence, analysis in analyses.items():
            for flag in analysis.flags:
                self.flags.setdefault(flag.rule, []).append(PlacedFlag(sentence, flag))
        self._answers: dict[Hashable, Any] = {}


class AnalyzedDocument(NamedTuple):
    document: prose.Document
    paragraphs: Sequence[AnalyzedParagraph]
    checks_quotations: bool = False

    def gather(
        self, ask: Callable[[AnalyzedParagraph, *Arguments], Iterable[T]], *arguments: *Arguments
    ) -> list[T]:
        """What a function finds in each paragraph, in order. Only new ones are asked.

        So it may depend on nothing but its arguments, which should have few values.
        """
        question, found = (ask, *arguments), list[T]()
        for paragraph in self.paragraphs:
            if (answer := paragraph._answers.get(question)) is None:
                answer = paragraph._answers[question] = tuple(ask(paragraph, *arguments))
            found += answer
        return found


@dataclass(frozen=True)
class Rule:
    name: str
    severity: str
    """By default."""
    title: str
    """What it flags, as in "Stop flagging hard words"."""
    description: str
    finds_errors: bool
    """Whether what it flags is wrong, and not only hard."""
    analyzer: str
    """Its check of sentences, as `module:Class`, which is imported only when a sentence is new.

    The class is an `Analyzer`. Rules that name the same one share its pass.
    """
    filter: Callable[[AnalyzedDocument, str], Iterable[PlacedFlag]]
    """Given its name, those of its flags that the whole document allows.

    It runs at every edit, so what one paragraph can tell goes through `gather`.
    """
    follows: str = ""
    """A rule that it stands in for: it is off with that one, and hidden by what hides that one."""
