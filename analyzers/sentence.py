"""A sentence as the models read it, and a phrase in it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from wordfit.models.language import Language
from wordfit.models.scorers.scorer import Slot
from wordfit.models.words import tokenize

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

    from wordfit.models.scorers.tagger import TaggedSentence


class Sentence:
    """It is parsed when its `doc` is first asked for, which for most sentences is never."""

    def __init__(self, language: Language, text: str) -> None:
        self.language = language
        self.text = text
        self.tokens = tokenize(text)
        self._doc: Doc | None = None
        self._tagged: TaggedSentence | None = None

    @property
    def doc(self) -> Doc:
        if self._doc is None:
            (self._doc,) = self.language.parse([self._for_models()])
        return self._doc

    def _for_models(self) -> str:
        """They take every word in capitals for a name."""
        quiet = self.text.capitalize()
        return quiet if self.text.isupper() and len(quiet) == len(self.text) else self.text


def parse_together(sentences: Iterable[Sentence]) -> None:
    """Only saves time: the parser is several times quicker on a batch."""
    waiting = [sentence for sentence in dict.fromkeys(sentences) if sentence._doc is None]
    if waiting:
        docs = waiting[0].language.parse(sentence._for_models() for sentence in waiting)
        for sentence, doc in zip(waiting, docs, strict=True):
            sentence._doc = doc


def tag_together(
    sentences: Iterable[Sentence], least_doubt: float = 0
) -> dict[Sentence, TaggedSentence]:
    """One pass serves every rule. Leaves out those that `Tagger.read` would."""
    wanted = dict.fromkeys(sentences)
    if waiting := {each: each._for_models() for each in wanted if each._tagged is None}:
        tagged = next(iter(waiting)).language.tagger.read(waiting.values(), least_doubt)
        for sentence, text in waiting.items():
            sentence._tagged = tagged.get(text)
    return {s: s._tagged for s in wanted if s._tagged and s._tagged.early_doubt >= least_doubt}


@dataclass(frozen=True)
class Phrase:
    """A word or several, in their sentence."""

    sentence: Sentence
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.sentence.text[self.start : self.end]

    @property
    def span(self) -> Span:
        """The parser's tokens that it touches."""
        doc = self.sentence.doc
        return doc.char_span(self.start, self.end, alignment_mode="expand") or doc[:0]

    @property
    def first_token(self) -> Token:
        """Of an empty phrase, the token that follows it."""
        doc = self.sentence.doc
        return next((token for token in doc if token.idx + len(token) > self.start), doc[-1])

    @property
    def whole(self) -> str:
        """In lower case, and joined to its particle: *aanvangt* for *vangt … aan*."""
        particle = self._particle
        return ("" if particle is None else particle.lower_) + self.text.lower()

    @property
    def label(self) -> str:
        """For a message: with its particle, as the sentence has them."""
        if (particle := self._particle) is None:
            return self.text
        is_before = particle.idx < self.start
        return (
            self.sentence.text[particle.idx : self.end]
            if is_before
            else f"{self.text} … {particle}"
        )

    @property
    def _particle(self) -> Token | None:
        span = self.span
        return self.sentence.language.inflection.particle(span[0]) if len(span) == 1 else None

    @property
    def is_free(self) -> bool:
        return self.sentence.tokens.is_free_word(self.start, self.end)

    def slot(self, words: Sequence[str] = ()) -> Slot:
        return Slot(self.sentence.text, self.start, self.end, words)
