"""Every word of a document, with its level and meaning."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from wordfit import prose
from wordfit.analyzers.filters import is_technical
from wordfit.batches import in_batches
from wordfit.cache.memory import Memory
from wordfit.errors import user_errors
from wordfit.findings import RunningWord
from wordfit.loading import Models
from wordfit.models.languages import DEFINED_ABOVE, is_above
from wordfit.settings import Settings

if TYPE_CHECKING:
    from wordfit.analyzers.sentence import Sentence


class _Question(NamedTuple):
    language: str
    above: str
    """Words above this level get a meaning."""
    place: int | None
    """If given, only the word there does."""


_Key = tuple[_Question, str]


class SentenceWord(NamedTuple):
    start: int
    end: int
    lemma: str
    level: float | None
    definition: str
    is_name: bool


_Words = dict[_Key, list[SentenceWord]]


class RunningWords:
    """Remembers each sentence, so that an edit costs one."""

    def __init__(self, models: Models) -> None:
        self._models = models
        self._memory: Memory[_Key, list[SentenceWord]] = Memory(None, list)

    def of(
        self,
        document: prose.Document,
        sentences: Sequence[prose.Sentence],
        settings: Settings,
        index: int | None = None,
    ) -> list[RunningWord]:
        """In order. A sentence has none if its language is off, or has no model of hard words.

        Meanings are most of the cost. With an `index`, only the word there gets one.
        """
        codes = [c for c in settings.languages if self._models.language(c).facts.hard_words]
        above = min(settings.level, DEFINED_ABOVE)
        questions = {code: _Question(code, above, index) for code in codes}
        keys = {s: (questions[s.language], s.model_text) for s in sentences if s.language in codes}
        known = self._memory.find(keys.values())
        for question in questions.values():
            waiting = {
                key: None for key in keys.values() if key[0] == question and key not in known
            }
            for read in in_batches(partial(self._read_texts, question), list(waiting)):
                known |= read
        placed = (self._placed(document, s, word) for s, key in keys.items() for word in known[key])
        return [word for word in placed if word is not None]

    def prepare(self, settings: Settings, sentences: Sequence[Sentence]) -> None:
        """A check's `Companion`, after which `of` has only to look these up."""
        language = sentences[0].language
        if language.facts.hard_words:
            question = _Question(language.code, min(settings.level, DEFINED_ABOVE), None)
            known = self._memory.find((question, each.text) for each in sentences)
            self._read(question, [each for each in sentences if (question, each.text) not in known])

    def _read_texts(self, question: _Question, keys: Sequence[_Key]) -> _Words:
        from wordfit.analyzers.sentence import Sentence

        self._models.load([question.language])
        language = self._models.language(question.language)
        with user_errors():
            return self._read(question, [Sentence(language, text) for _, text in keys])

    def _read(self, question: _Question, sentences: Sequence[Sentence]) -> _Words:
        from wordfit.analyzers.hard_words.senses import meanings
        from wordfit.analyzers.hard_words.vocabulary import vocabulary_of

        code, above, index = question
        language = self._models.language(code)
        groups = vocabulary_of(language).words(sentences)
        hard = [w for group in groups for w in group if w.level and is_above(w.level, above)]
        hard = [w for w in hard if index is None or w.phrase.start <= index < w.phrase.end]
        defined = dict(zip(hard, meanings(language, hard), strict=True))
        words = {
            (question, sentence.text): [
                SentenceWord(
                    w.phrase.start, w.phrase.end, w.lemma, w.level, defined.get(w, ""), w.is_name
                )
                for w in group
            ]
            for sentence, group in zip(sentences, groups, strict=True)
        }
        self._memory.keep(words)
        return words

    def _placed(
        self, document: prose.Document, sentence: prose.Sentence, word: SentenceWord
    ) -> RunningWord | None:
        text = sentence.text[word.start : word.end]
        if prose.PLACEHOLDER in text or not (place := sentence.source_range(word.start, word.end)):
            return None
        is_name = word.is_name or text in document.names
        terms = self._models.language(sentence.language).computing_terms
        return RunningWord(
            *place,
            text,
            word.lemma,
            None if is_name else word.level,
            "" if is_name else word.definition,
            is_name,
            word.lemma in terms and is_technical(document),
            sentence.text,
            sentence.source_range(0, len(sentence.text)) or place,
            sentence.language,
        )
