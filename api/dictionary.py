"""Answers questions about words, whether or not they are flagged."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from wordfit.analyzers.hard_words.respelling import country_of, respelled
from wordfit.analyzers.results import Flag
from wordfit.analyzers.rule import Profile
from wordfit.documents import DocumentReader
from wordfit.errors import WordfitError, user_errors
from wordfit.findings import Comparison, RunningWord, WordReport
from wordfit.lessons.results import Lesson
from wordfit.loading import Models
from wordfit.locating import to_finding
from wordfit.models.words import word_at
from wordfit.profiles import profile_of
from wordfit.prose import with_stand_ins
from wordfit.prose.normalise import normalise
from wordfit.running_words import RunningWords
from wordfit.settings import Settings

if TYPE_CHECKING:
    from wordfit import prose
    from wordfit.analyzers.hard_words.analyzer import HardWordAnalyzer
    from wordfit.analyzers.sentence import Phrase

MOST_WORDS = 12
MOST_EXAMPLES = 100
LONGEST_PHRASE = 100


class Dictionary:
    def __init__(self, models: Models, reader: DocumentReader) -> None:
        self._models = models
        self._reader = reader
        self._hard_words = lru_cache(maxsize=4)(self._new_hard_words)
        # A hover is often followed by the menu, for the same word.
        self._described = lru_cache(maxsize=64)(self._describe)
        self.running_words = RunningWords(models)

    def words(self, text: str, markup: str, settings: Settings) -> list[RunningWord]:
        """Every word of the prose, in order."""
        document = self._reader.read(text, markup, settings.languages)
        return self.running_words.of(document, document.sentences, settings)

    def word(self, text: str, markup: str, offset: int, settings: Settings) -> RunningWord | None:
        """The word or phrase at an offset of the source."""
        document = self._reader.read(text, markup, settings.languages)
        if (place := document.sentence_at(offset)) is None:
            return None
        words = self.running_words.of(document, place[:1], settings, place[1])
        return next((word for word in words if word.start <= offset < word.end), None)

    def describe(
        self, text: str, markup: str, offset: int, settings: Settings
    ) -> WordReport | None:
        """Simpler words for the one at an offset of the source."""
        word = self.word(text, markup, offset, settings)
        place = self._word_at(text, markup, offset, settings)
        if place is None or word is None or word.level_name is None:
            return None
        sentence, phrase = place
        language, profile = phrase.sentence.language, profile_of(sentence.language, settings)
        flag = self._described(profile, sentence.model_text, phrase.start, phrase.end)
        if flag.spelling_varies:
            document = self._reader.read(text, markup, settings.languages)
            flag = respelled(flag, language.code, country_of(document, language.code))
        if (found := to_finding(flag, sentence)) is None:
            return None
        return WordReport(
            found.start,
            found.end,
            sentence.text[flag.start : flag.end],
            word.level_name,
            found.suggestions,
            found.alternatives,
            language.code,
        )

    def compare(self, text: str, markup: str, offset: int, settings: Settings) -> Comparison | None:
        """The word at an offset of the source, and those that it is confused with."""
        from wordfit.lessons.confusables import confusables

        if (place := self._word_at(text, markup, offset, settings)) is None:
            return None
        sentence, phrase = place
        sets = [each.as_set() for each in profile_of(sentence.language, settings).sets]
        with user_errors():
            return Comparison(confusables(phrase, sets), sentence.language)

    def has_examples(self, lemma: str, language: str) -> bool:
        """Of its own, or maybe in a corpus."""
        from wordfit.lessons.corpus.store import corpus_files

        return lemma in self._models.language(language).example_pool or bool(corpus_files(language))

    def lesson(
        self,
        words: Sequence[str],
        settings: Settings,
        *,
        language: str = "en",
        count: int = 5,
        near: str = "",
        exercise: bool = False,
    ) -> Lesson:
        """Notes and examples for the words. One example is close to the sentence `near`."""
        from wordfit.lessons.lesson import make_lesson

        models, plain = self._models.language(language), _plain_words(words, count)
        sets = [each.as_set() for each in profile_of(language, settings).sets]
        with user_errors():
            return make_lesson(models, words, plain, sets, count, with_stand_ins(near), exercise)

    def _word_at(
        self, text: str, markup: str, offset: int, settings: Settings
    ) -> tuple[prose.Sentence, Phrase] | None:
        from wordfit.analyzers.sentence import Phrase, Sentence

        place = self._reader.read(text, markup, settings.languages).sentence_at(offset)
        if place is None or place[0].language not in settings.languages:
            return None
        sentence, index = place
        language, word = self._models.language(sentence.language), word_at(sentence.text, index)
        return word and (sentence, Phrase(Sentence(language, sentence.model_text), *word))

    def _describe(self, profile: Profile, text: str, start: int, end: int) -> Flag:
        from wordfit.analyzers.sentence import Phrase, Sentence

        sentence = Sentence(self._models.language(profile.language), text)
        return self._hard_words(profile).describe(Phrase(sentence, start, end))

    def _new_hard_words(self, profile: Profile) -> HardWordAnalyzer:
        from wordfit.analyzers.hard_words.analyzer import HardWordAnalyzer

        return HardWordAnalyzer(self._models.language(profile.language), profile)


def _plain_words(words: Sequence[str], count: int) -> list[str]:
    if isinstance(words, str) or len(words) > MOST_WORDS:
        raise WordfitError(f"Give a list of words, {MOST_WORDS} at most.")
    if not 0 <= count <= MOST_EXAMPLES:
        raise WordfitError(f"The count of examples is {count}; it must be 0 to {MOST_EXAMPLES}.")
    if any(len(word) > LONGEST_PHRASE for word in words):
        raise WordfitError(f"A word or phrase may have {LONGEST_PHRASE} characters at most.")
    plain = [normalise(word.lower()) for word in words]
    if not all(plain):
        raise WordfitError("A word is empty.")
    # "say, tell" on a command line is two words, and the comma is part of neither.
    return [word.strip(' ",.;:!?') or word for word in plain]
