"""Which words are worth looking for a simpler word for, and which are simple enough."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache

from wordfit.analyzers.hard_words.phrases import PhraseIndex
from wordfit.analyzers.hard_words.target import Target, read_target
from wordfit.analyzers.hard_words.vocabulary import vocabulary_of
from wordfit.analyzers.sentence import Phrase, Sentence, parse_together
from wordfit.models.grammar.inflection import PHRASE
from wordfit.models.language import Language
from wordfit.models.languages import is_above
from wordfit.models.lexical.thesaurus import FORMAL, POMPOUS, SIMPLER


def _is_part(part: Phrase, whole: Phrase) -> bool:
    is_within = whole.start <= part.start and part.end <= whole.end
    return part.sentence is whole.sentence and is_within and part != whole


class HardWordFinder:
    def __init__(self, language: Language, level: str) -> None:
        self._language = language
        self._level = level
        self._limits = language.hard_word_facts.levels[level]
        self._vocabulary = vocabulary_of(language)
        phrases = (head for head in language.thesaurus.heads() if " " in head[0])
        self._phrases = PhraseIndex(language.inflection, phrases)
        self.is_known = lru_cache(maxsize=20_000)(self._is_known)
        self.may_be_hard = lru_cache(maxsize=50_000)(self._screen_form)

    def find(self, sentences: Sequence[Sentence]) -> list[Target]:
        """Whether or not they can be replaced."""
        phrases = [p for sentence in sentences for p in self._screen(sentence) if p.is_free]
        parse_together(phrase.sentence for phrase in phrases)
        whole = (phrase for phrase in phrases if len(phrase.span.text) == len(phrase.text))
        hard = [each for each in map(read_target, whole) if self._is_hard(each.lemma, each.pos)]
        # "Revolve around" has its own substitutes, and those of "revolve" are for another use.
        longer = [each.phrase for each in hard if " " in each.word]
        return [each for each in hard if not any(_is_part(each.phrase, of) for of in longer)]

    def around(self, word: Phrase) -> Phrase:
        """The longest listed phrase that the word is part of, or else the word."""
        phrases = (phrase for phrase, _ in self._phrases.find(word.sentence))
        within = (each for each in phrases if _is_part(word, each))
        return max(within, key=lambda phrase: len(phrase.text), default=word)

    def _is_known(self, lemma: str, pos: str, form: str) -> bool:
        """Whether neither rule would mark it, so that a fix is not flagged in its turn."""
        language = self._language
        if " " not in lemma:
            # "Damages" and "limited" are words of their own, and the tagger may take them so.
            own = [(form, each) for each in (pos, "a") if form != lemma and self._has(form, each)]
            return not any(self._is_marked(*each) for each in [(lemma, pos), *own])
        if any(self._has(lemma, each) and self._is_marked(lemma, each) for each in (pos, PHRASE)):
            return False
        words, forms = lemma.split(), form.split()
        head = language.inflection.head(words, pos)
        if len(forms) == len(words) and not self.is_known(words[head], pos, forms[head]):
            return False
        return not any(self._is_marked(word, PHRASE) for word in words if word != words[head])

    def _has(self, headword: str, pos: str) -> bool:
        language = self._language
        return language.definitions.has(headword, pos) or bool(
            language.thesaurus.get(headword, pos)
        )

    def _is_marked(self, lemma: str, pos: str) -> bool:
        level = self._language.levels.of(lemma, pos)
        return level is None or is_above(level, self._level) or self._is_hard(lemma, pos)

    def _is_hard(self, lemma: str, pos: str) -> bool:
        language, limits = self._language, self._limits
        entry, zipf = language.thesaurus.get(lemma, pos), language.lexicon.zipf(lemma)
        if entry is None:
            is_rare = " " not in lemma and zipf < language.hard_word_facts.rarest_listed
            return is_rare and bool(language.related.of(lemma, pos))
        level = language.levels.of(lemma, pos) or entry.level
        if entry.kind == POMPOUS or (entry.kind == FORMAL and level > limits.formal):
            return True
        has_simpler = entry.kind >= SIMPLER or bool(entry.sure)
        # A phrase's frequency is only that of its rarest word.
        return has_simpler and level > limits.hard and (zipf < limits.zipf or " " in lemma)

    def _screen_form(self, form: str) -> bool:
        readings = self._vocabulary.possible_readings(form)
        return form.isalpha() and any(self._is_hard(*each) for each in readings)

    def _screen(self, sentence: Sentence) -> Iterator[Phrase]:
        yield from (phrase for phrase, _ in self._phrases.find(sentence))
        for index, word in enumerate(sentence.tokens.lower):
            if self.may_be_hard(word):
                yield Phrase(sentence, *sentence.tokens.bounds(index, index + 1))
