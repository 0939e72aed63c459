"""What goes into an analyzer: sentences, and slots in them."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from wordfit.models.encoder import Gap
from wordfit.models.grammar import match_case
from wordfit.models.graph import Floats
from wordfit.models.language import Language
from wordfit.models.words import TOKEN

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span


class Sentence:
    """Most sentences are never parsed: `parse` is for those with a word that passed a screen."""

    doc: Doc

    def __init__(self, text: str) -> None:
        self.text = text
        matches = list(TOKEN.finditer(text))
        self.tokens = [match[0] for match in matches]
        self.starts = [match.start() for match in matches]

    def bounds(self, token: int) -> tuple[int, int]:
        return self.starts[token], self.starts[token] + len(self.tokens[token])

    def span(self, start: int, end: int) -> Span:
        span = self.doc.char_span(start, end, alignment_mode="expand")
        assert span is not None
        return span

    def is_free_word(self, start: int, end: int) -> bool:
        """Not a piece of *well-made*, *co2* or *and/or*, and not the name of something."""
        before, after = self.text[max(0, start - 1) : start], self.text[end : end + 2]
        is_joined = before in tuple("-/_@#'") and self.text[start - 2 : start - 1].isalnum()
        is_joined |= after[:1] in tuple("-/_@") and after[1:].isalnum()
        return not (
            is_joined or before.isalnum() or after[:1].isalnum() or self._is_name(start, end)
        )

    def _is_name(self, start: int, end: int) -> bool:
        word = self.text[start:end]
        if word.islower() or word.isupper():
            return False
        first = bisect_left(self.starts, start)
        following = self.tokens[first + 1 : first + 2]
        opens = (
            first == 0
            or self.tokens[first - 1] in tuple(':"(')
            or not any(map(str.isalnum, self.tokens[:first]))
        )
        return not opens or any(len(token) > 1 and token.istitle() for token in following)

    def gap(self, start: int, end: int, reach: int) -> Gap:
        """The slot with up to `reach` tokens on each side."""
        first = bisect_left(self.starts, start) - reach
        last = bisect_left(self.starts, end) + reach
        left = self.text[self.starts[first] : start] if first > 0 else self.text[:start]
        right = self.text[end : self.starts[last]] if last < len(self.starts) else self.text[end:]
        # The model has seen little text in capitals.
        if self.text.isupper():
            left, right = left.capitalize(), right.lower()
        return Gap(f" {left}" if first > 0 else left, right.rstrip())


def as_prompted(word: str, original: str, gap: Gap) -> str:
    """A word as the language model should see it in the original's place."""
    return match_case(word, original[:1]) if original.istitle() or not gap.left else word


def parse(language: Language, sentences: Iterable[Sentence]) -> None:
    waiting = list({id(s): s for s in sentences if not hasattr(s, "doc")}.values())
    if waiting:
        texts = [s.text.capitalize() if _shouts(s) else s.text for s in waiting]
        with language.parser_lock:
            for sentence, doc in zip(waiting, language.parser.pipe(texts), strict=True):
                sentence.doc = doc


def _shouts(sentence: Sentence) -> bool:
    """The tagger takes every word in capitals for a name."""
    return sentence.text.isupper() and len(sentence.text.capitalize()) == len(sentence.text)


@dataclass(eq=False)
class Slot:
    """A word or phrase in its sentence."""

    sentence: Sentence
    start: int
    end: int
    context: Floats | None = None
    """The BiLSTM's vector for it."""

    @property
    def text(self) -> str:
        return self.sentence.text[self.start : self.end]

    @property
    def span(self) -> Span:
        return self.sentence.span(self.start, self.end)


def read_contexts(language: Language, slots: Iterable[Slot]) -> None:
    by_sentence: dict[Sentence, list[Slot]] = {}
    for slot in slots:
        if slot.context is None:
            by_sentence.setdefault(slot.sentence, []).append(slot)
    ranges = [
        [(bisect_left(s.starts, slot.start), bisect_left(s.starts, slot.end)) for slot in group]
        for s, group in by_sentence.items()
    ]
    contexts = language.slots.contexts([sentence.tokens for sentence in by_sentence], ranges)
    for group, vectors in zip(by_sentence.values(), contexts, strict=True):
        for slot, vector in zip(group, vectors, strict=True):
            slot.context = vector
